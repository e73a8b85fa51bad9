import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import memory.models.signatures


class Migration(migrations.Migration):
    dependencies = [
        ("approvals", "0004_import_problem_codes"),
        ("memory", "0005_delegates_briefings_and_erasure_steps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Calibration",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("thresholds", models.JSONField(help_text="Emptied when it is taken back.")),
                ("withdrawn_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("task", models.CharField(blank=True, max_length=200)),
                ("pipeline", models.CharField(blank=True, max_length=200)),
                (
                    "active_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When its last new message came."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportPreview",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sealed_file", models.BinaryField()),
                ("sealed_columns", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrance",
                    models.CharField(
                        choices=[
                            ("api", "API"),
                            ("page", "Page"),
                            ("mcp", "MCP"),
                            ("mem0", "mem0"),
                            ("conversation", "Conversation"),
                            ("import", "Import"),
                            ("publication", "Publication"),
                            ("revision", "New version of a memory"),
                        ],
                        max_length=20,
                    ),
                ),
                ("scope_epoch", models.PositiveIntegerField()),
                ("infer", models.BooleanField(default=True, help_text="If false, each message is proposed as it is.")),
                (
                    "metadata",
                    models.JSONField(default=dict, help_text="For its candidates. Emptied when the reading ends."),
                ),
                ("valid_until", models.DateTimeField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("running", "Being read"), ("done", "Read"), ("failed", "Stopped")],
                        default="running",
                        max_length=20,
                    ),
                ),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cleared", "The scope was cleared before these messages were read."),
                            ("no_right", "The sender may no longer propose in this scope."),
                            (
                                "fault",
                                "Reading failed again and again. Send the messages again, and see the server's log.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="No worker takes it before then."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RemovalRequest",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by_person",
                    models.BooleanField(
                        default=False, help_text="They asked in a relayed chat; the claim is out of use."
                    ),
                ),
                (
                    "clears_scope",
                    models.BooleanField(default=False, help_text="The person asked for everything to go."),
                ),
                (
                    "answer",
                    models.CharField(blank=True, choices=[("remove", "Remove"), ("keep", "Keep")], max_length=10),
                ),
                ("answered_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("position", models.PositiveIntegerField()),
                (
                    "follows",
                    models.PositiveIntegerField(
                        help_text="The position of the message before it. An edited history branches.", null=True
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("user", "User"),
                            ("assistant", "Assistant"),
                            ("system", "System prompt"),
                            ("tool", "Tool output"),
                            ("other", "Unknown role"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        db_index=True, help_text="Recognises the message when it is sent again.", max_length=64
                    ),
                ),
                (
                    "reader",
                    models.CharField(
                        blank=True,
                        choices=[("built_in", "Built-in reader"), ("llm", "LLM"), ("verbatim", "Proposed as sent")],
                        help_text="Empty until it is read.",
                        max_length=20,
                    ),
                ),
                (
                    "llm_failure",
                    models.CharField(blank=True, help_text="Why the built-in reader took over.", max_length=20),
                ),
                (
                    "omitted",
                    models.JSONField(
                        default=list, help_text="Parts that were left out: start, end and the reason's code."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="candidate",
            name="is_persons_word",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It rests only on what its person typed in a chat that a delegate relayed.",
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="key",
            field=models.CharField(blank=True, help_text="Its name in a store with keys.", max_length=200),
        ),
        migrations.AddField(
            model_name="decision",
            name="delegated",
            field=models.BooleanField(db_default=False, default=False, help_text="A delegate made it for the person."),
        ),
        migrations.AddField(
            model_name="decision",
            name="self_reviewed",
            field=models.BooleanField(default=False, help_text="A project's only reviewer decided their own import."),
        ),
        migrations.AddField(
            model_name="lane",
            name="signature",
            field=memory.models.signatures.SignatureField(
                covers=["writer_id", "type", "grade", "area_id", "level", "streak", "promoted_at", "zeroed_at"]
            ),
        ),
        migrations.AddField(
            model_name="overturn",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="secondreview",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="spotcheck",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="entrance",
            field=models.CharField(
                choices=[
                    ("api", "API"),
                    ("page", "Page"),
                    ("mcp", "MCP"),
                    ("mem0", "mem0"),
                    ("conversation", "Conversation"),
                    ("import", "Import"),
                    ("publication", "Publication"),
                    ("revision", "New version of a memory"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="gate",
            field=models.CharField(
                blank=True,
                choices=[
                    ("screen", "Safety"),
                    ("worth", "Worth"),
                    ("truth", "Truth"),
                    ("authority", "Authority"),
                    ("conflict", "Conflict"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="judged_gate",
            field=models.CharField(
                blank=True,
                choices=[
                    ("screen", "Safety"),
                    ("worth", "Worth"),
                    ("truth", "Truth"),
                    ("authority", "Authority"),
                    ("conflict", "Conflict"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="judged_outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("pending", "Being checked"),
                    ("rejected", "Rejected"),
                    ("duplicate", "Duplicate"),
                    ("parked", "Parked"),
                    ("hypothesis", "Hypothesis"),
                    ("conflict", "Conflict"),
                    ("queued", "Waiting for review"),
                    ("written", "Approved"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="judged_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("secret", "Holds a secret"),
                    ("sensitive", "Holds personal data"),
                    ("no_evidence", "No evidence"),
                    ("injection", "Could be a prompt injection"),
                    ("external_origin", "From an outside source"),
                    ("echo", "Only repeats a recalled memory"),
                    ("noise", "From a system prompt or scheduler"),
                    ("temporary", "Only matters for this task"),
                    ("trivia", "Not useful later"),
                    ("regenerable", "Easy to look up again"),
                    ("mood", "A passing mood"),
                    ("false_citation", "The quote is not in its source"),
                    ("unsupported", "Not what the evidence says"),
                    ("incorrect", "Incorrect"),
                    ("single_observation", "Seen too few times"),
                    ("inferred", "Inferred"),
                    ("overgeneralized", "Broader than the evidence"),
                    ("no_mechanism", "Does not say why"),
                    ("no_authority", "Not the agent's to decide"),
                    ("duplicate", "Already known"),
                    ("barred", "Refused before"),
                    ("taken_back", "Taken back in the chat"),
                    ("extended", "Joined with a later message"),
                    ("overwritten", "A newer value replaced it"),
                    ("key_deleted", "The key was deleted"),
                    ("contradiction", "Conflicts with a memory"),
                    ("counterexample", "Has a counterexample"),
                ],
                max_length=30,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("pending", "Being checked"),
                    ("rejected", "Rejected"),
                    ("duplicate", "Duplicate"),
                    ("parked", "Parked"),
                    ("hypothesis", "Hypothesis"),
                    ("conflict", "Conflict"),
                    ("queued", "Waiting for review"),
                    ("written", "Approved"),
                ],
                default="pending",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("secret", "Holds a secret"),
                    ("sensitive", "Holds personal data"),
                    ("no_evidence", "No evidence"),
                    ("injection", "Could be a prompt injection"),
                    ("external_origin", "From an outside source"),
                    ("echo", "Only repeats a recalled memory"),
                    ("noise", "From a system prompt or scheduler"),
                    ("temporary", "Only matters for this task"),
                    ("trivia", "Not useful later"),
                    ("regenerable", "Easy to look up again"),
                    ("mood", "A passing mood"),
                    ("false_citation", "The quote is not in its source"),
                    ("unsupported", "Not what the evidence says"),
                    ("incorrect", "Incorrect"),
                    ("single_observation", "Seen too few times"),
                    ("inferred", "Inferred"),
                    ("overgeneralized", "Broader than the evidence"),
                    ("no_mechanism", "Does not say why"),
                    ("no_authority", "Not the agent's to decide"),
                    ("duplicate", "Already known"),
                    ("barred", "Refused before"),
                    ("taken_back", "Taken back in the chat"),
                    ("extended", "Joined with a later message"),
                    ("overwritten", "A newer value replaced it"),
                    ("key_deleted", "The key was deleted"),
                    ("contradiction", "Conflicts with a memory"),
                    ("counterexample", "Has a counterexample"),
                ],
                max_length=30,
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="action",
            field=models.CharField(
                choices=[
                    ("approve", "Approve"),
                    ("reject", "Reject"),
                    ("narrow", "Narrow"),
                    ("lower_confidence", "Lower confidence"),
                    ("hypothesis", "Keep, not in use"),
                    ("supersede", "Things changed"),
                    ("correct", "The old one was wrong"),
                    ("coexist", "Both are true"),
                    ("undecided", "Can't tell yet"),
                    ("rescue", "Rescue"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="found_outcome",
            field=models.CharField(
                choices=[
                    ("pending", "Being checked"),
                    ("rejected", "Rejected"),
                    ("duplicate", "Duplicate"),
                    ("parked", "Parked"),
                    ("hypothesis", "Hypothesis"),
                    ("conflict", "Conflict"),
                    ("queued", "Waiting for review"),
                    ("written", "Approved"),
                ],
                help_text="Where the candidate stood before.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("secret", "Holds a secret"),
                    ("sensitive", "Holds personal data"),
                    ("no_evidence", "No evidence"),
                    ("injection", "Could be a prompt injection"),
                    ("external_origin", "From an outside source"),
                    ("echo", "Only repeats a recalled memory"),
                    ("noise", "From a system prompt or scheduler"),
                    ("temporary", "Only matters for this task"),
                    ("trivia", "Not useful later"),
                    ("regenerable", "Easy to look up again"),
                    ("mood", "A passing mood"),
                    ("false_citation", "The quote is not in its source"),
                    ("unsupported", "Not what the evidence says"),
                    ("incorrect", "Incorrect"),
                    ("single_observation", "Seen too few times"),
                    ("inferred", "Inferred"),
                    ("overgeneralized", "Broader than the evidence"),
                    ("no_mechanism", "Does not say why"),
                    ("no_authority", "Not the agent's to decide"),
                    ("duplicate", "Already known"),
                    ("barred", "Refused before"),
                    ("taken_back", "Taken back in the chat"),
                    ("extended", "Joined with a later message"),
                    ("overwritten", "A newer value replaced it"),
                    ("key_deleted", "The key was deleted"),
                    ("contradiction", "Conflicts with a memory"),
                    ("counterexample", "Has a counterexample"),
                ],
                help_text="Free text is the event's note.",
                max_length=30,
            ),
        ),
        migrations.AlterField(
            model_name="import",
            name="failure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "The import was stopped on request."),
                    ("cleared", "The scope was cleared meanwhile."),
                    ("no_right", "Whoever started the import may no longer propose here, or their token was revoked."),
                    ("fault", "The import kept failing. The server's log says why."),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="lane",
            name="level",
            field=models.CharField(
                choices=[("review", "Needs review"), ("allowlisted", "Allowlisted"), ("pinned", "Pinned to review")],
                default="review",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="overturn",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="overturns", to="memory.claim"
            ),
        ),
        migrations.AlterField(
            model_name="overturn",
            name="missed_by",
            field=models.CharField(
                choices=[
                    ("screen", "Safety"),
                    ("worth", "Worth"),
                    ("truth", "Truth"),
                    ("authority", "Authority"),
                    ("conflict", "Conflict"),
                ],
                help_text="The gate that should have caught it.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="rule",
            name="effect",
            field=models.CharField(
                choices=[("doubt", "Gives a doubt"), ("reject", "Rejects"), ("no_ground", "Not counted as evidence")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="secondreview",
            name="action",
            field=models.CharField(
                blank=True,
                choices=[
                    ("approve", "Approve"),
                    ("reject", "Reject"),
                    ("narrow", "Narrow"),
                    ("lower_confidence", "Lower confidence"),
                    ("hypothesis", "Keep, not in use"),
                    ("supersede", "Things changed"),
                    ("correct", "The old one was wrong"),
                    ("coexist", "Both are true"),
                    ("undecided", "Can't tell yet"),
                    ("rescue", "Rescue"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="spotcheck",
            name="kind",
            field=models.CharField(
                choices=[
                    ("random", "Approved automatically, and picked at random"),
                    ("demotion", "Approved automatically just before the lane lost trust"),
                    ("owner", "The owner found it wrong"),
                    ("purity", "The monthly sample of all memories in use"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                condition=models.Q(("outcome", "pending")), fields=["writer", "created_at"], name="backlog"
            ),
        ),
        migrations.AddConstraint(
            model_name="overturn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at", None)), fields=("claim",), name="one_overturn_per_claim"
            ),
        ),
        migrations.AddField(
            model_name="calibration",
            name="applied_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="calibration",
            name="examples",
            field=models.ManyToManyField(related_name="+", to="approvals.candidate"),
        ),
        migrations.AddField(
            model_name="calibration",
            name="org",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="conversation",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="conversations", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="conversation",
            name="writer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="importpreview",
            name="job",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="approvals.import"
            ),
        ),
        migrations.AddField(
            model_name="reading",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="readings", to="approvals.conversation"
            ),
        ),
        migrations.AddField(
            model_name="reading",
            name="token",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.token"
            ),
        ),
        migrations.AddField(
            model_name="removalrequest",
            name="answered_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="removalrequest",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="removal_requests", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="removalrequest",
            name="event",
            field=models.ForeignKey(
                help_text="Its note is the reason.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.event",
            ),
        ),
        migrations.AddField(
            model_name="removalrequest",
            name="evidence",
            field=models.ForeignKey(
                help_text="The chat message that asked.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.evidence",
            ),
        ),
        migrations.AddField(
            model_name="removalrequest",
            name="requester",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="candidates",
            field=models.ManyToManyField(related_name="turns", to="approvals.candidate"),
        ),
        migrations.AddField(
            model_name="turn",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="turns", to="approvals.conversation"
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="evidence",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="turn", to="memory.evidence"
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="reading",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="turns", to="approvals.reading"
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["scope", "writer", "task", "pipeline", "active_at"], name="approvals_c_scope_i_4637b8_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["created_at", "id"], name="approvals_c_created_507b50_idx"),
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(
                condition=models.Q(("state", "running")), fields=["created_at"], name="running_readings"
            ),
        ),
        migrations.AddIndex(
            model_name="removalrequest",
            index=models.Index(
                condition=models.Q(("answer", "")), fields=["created_at", "id"], name="open_removal_requests"
            ),
        ),
        migrations.AddIndex(
            model_name="removalrequest",
            index=models.Index(
                condition=models.Q(("answer", "remove"), ("by_person", True)),
                fields=["answered_at"],
                name="confirmed_removals",
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("conversation", "position"), name="one_turn_per_position"),
        ),
    ]
