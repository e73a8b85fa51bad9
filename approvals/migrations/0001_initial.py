import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Candidate",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("preference", "Preference"),
                            ("decision", "Decision"),
                            ("commitment", "Commitment"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "text",
                    models.TextField(blank=True, help_text="Empty once it is forgotten, or if it could not be kept."),
                ),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("mechanism", models.TextField(blank=True)),
                ("metadata", models.JSONField(default=dict)),
                (
                    "grade",
                    models.CharField(
                        choices=[("deterministic", "Stated"), ("behavioral", "Observed"), ("inferential", "Inferred")],
                        max_length=20,
                    ),
                ),
                (
                    "authority",
                    models.CharField(
                        choices=[("user", "User"), ("designer", "Designer"), ("agent", "Agent")], max_length=20
                    ),
                ),
                ("pipeline", models.CharField(blank=True, max_length=200)),
                ("task", models.CharField(blank=True, db_index=True, max_length=200)),
                ("valid_until", models.DateTimeField(null=True)),
                ("forgotten_at", models.DateTimeField(null=True)),
                (
                    "entrance",
                    models.CharField(
                        choices=[
                            ("api", "API"),
                            ("page", "Page"),
                            ("mcp", "MCP"),
                            ("mem0", "mem0"),
                            ("import", "Import"),
                            ("publication", "Publication"),
                            ("revision", "New version of a claim"),
                        ],
                        max_length=20,
                    ),
                ),
                ("scope_epoch", models.PositiveIntegerField()),
                ("entities", models.JSONField(default=list)),
                ("valid_from", models.DateTimeField(null=True)),
                (
                    "held_secret",
                    models.BooleanField(default=False, help_text="Its text or a quote had a credential masked."),
                ),
                ("idempotency_digest", models.CharField(blank=True, max_length=64)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="No worker takes it before then."
                    ),
                ),
                ("judged_at", models.DateTimeField(null=True)),
                (
                    "judged_outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("pending", "Pending"),
                            ("rejected", "Rejected"),
                            ("duplicate", "Duplicate"),
                            ("parked", "Parked"),
                            ("hypothesis", "Hypothesis"),
                            ("conflict", "Conflict"),
                            ("queued", "Queued"),
                            ("written", "Written"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "judged_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("secret", "Holds a secret"),
                            ("no_evidence", "No evidence"),
                            ("injection", "Reads as planted"),
                            ("external_origin", "From outside"),
                            ("echo", "An echo of memory"),
                            ("noise", "System noise"),
                            ("temporary", "Ends with the task"),
                            ("trivia", "Changes nothing later"),
                            ("regenerable", "Can be read again"),
                            ("mood", "A passing mood"),
                            ("false_citation", "False citation"),
                            ("unsupported", "Not what the evidence says"),
                            ("single_observation", "Seen too few times"),
                            ("inferred", "Inferred"),
                            ("overgeneralized", "Claims too much"),
                            ("no_mechanism", "Does not say why"),
                            ("no_authority", "Not the writer's to say"),
                            ("duplicate", "Already known"),
                            ("barred", "Barred"),
                            ("contradiction", "Contradicts a claim"),
                            ("counterexample", "Has a counterexample"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "judged_gate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("screen", "Screen"),
                            ("worth", "Worth"),
                            ("truth", "Truth"),
                            ("authority", "Authority"),
                            ("conflict", "Conflict"),
                        ],
                        max_length=20,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("rejected", "Rejected"),
                            ("duplicate", "Duplicate"),
                            ("parked", "Parked"),
                            ("hypothesis", "Hypothesis"),
                            ("conflict", "Conflict"),
                            ("queued", "Queued"),
                            ("written", "Written"),
                        ],
                        default="pending",
                        max_length=20,
                    ),
                ),
                (
                    "gate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("screen", "Screen"),
                            ("worth", "Worth"),
                            ("truth", "Truth"),
                            ("authority", "Authority"),
                            ("conflict", "Conflict"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("secret", "Holds a secret"),
                            ("no_evidence", "No evidence"),
                            ("injection", "Reads as planted"),
                            ("external_origin", "From outside"),
                            ("echo", "An echo of memory"),
                            ("noise", "System noise"),
                            ("temporary", "Ends with the task"),
                            ("trivia", "Changes nothing later"),
                            ("regenerable", "Can be read again"),
                            ("mood", "A passing mood"),
                            ("false_citation", "False citation"),
                            ("unsupported", "Not what the evidence says"),
                            ("single_observation", "Seen too few times"),
                            ("inferred", "Inferred"),
                            ("overgeneralized", "Claims too much"),
                            ("no_mechanism", "Does not say why"),
                            ("no_authority", "Not the writer's to say"),
                            ("duplicate", "Already known"),
                            ("barred", "Barred"),
                            ("contradiction", "Contradicts a claim"),
                            ("counterexample", "Has a counterexample"),
                        ],
                        max_length=30,
                    ),
                ),
                ("checks", models.JSONField(default=list)),
                ("doubted", models.BooleanField(default=False)),
                (
                    "compared_with",
                    models.JSONField(default=list, help_text="Ids of the claims that the judge has read it against."),
                ),
                ("decided_at", models.DateTimeField(help_text="When a person decided it.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField()),
                (
                    "found_outcome",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("rejected", "Rejected"),
                            ("duplicate", "Duplicate"),
                            ("parked", "Parked"),
                            ("hypothesis", "Hypothesis"),
                            ("conflict", "Conflict"),
                            ("queued", "Queued"),
                            ("written", "Written"),
                        ],
                        help_text="Where the candidate stood before.",
                        max_length=20,
                    ),
                ),
                ("found", models.JSONField(default=dict, help_text="The ids and codes that an undo puts back.")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("approve", "Approve"),
                            ("reject", "Reject"),
                            ("narrow", "Narrow"),
                            ("lower_confidence", "Lower confidence"),
                            ("hypothesis", "Keep as hypothesis"),
                            ("supersede", "Things changed"),
                            ("correct", "The old one was wrong"),
                            ("coexist", "Both are true"),
                            ("undecided", "Can't tell yet"),
                            ("rescue", "Rescue"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("secret", "Holds a secret"),
                            ("no_evidence", "No evidence"),
                            ("injection", "Reads as planted"),
                            ("external_origin", "From outside"),
                            ("echo", "An echo of memory"),
                            ("noise", "System noise"),
                            ("temporary", "Ends with the task"),
                            ("trivia", "Changes nothing later"),
                            ("regenerable", "Can be read again"),
                            ("mood", "A passing mood"),
                            ("false_citation", "False citation"),
                            ("unsupported", "Not what the evidence says"),
                            ("single_observation", "Seen too few times"),
                            ("inferred", "Inferred"),
                            ("overgeneralized", "Claims too much"),
                            ("no_mechanism", "Does not say why"),
                            ("no_authority", "Not the writer's to say"),
                            ("duplicate", "Already known"),
                            ("barred", "Barred"),
                            ("contradiction", "Contradicts a claim"),
                            ("counterexample", "Has a counterexample"),
                        ],
                        help_text="Free text is the event's note.",
                        max_length=30,
                    ),
                ),
                ("edited", models.BooleanField(default=False)),
                ("in_bulk", models.BooleanField(default=False)),
                ("seconds", models.FloatField(help_text="How long the card was open.", null=True)),
                ("credited", models.BooleanField(default=False, help_text="It added a step to its lane's streak.")),
                ("undone_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Exhibit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "start",
                    models.PositiveIntegerField(
                        help_text="A UTF-8 byte offset; null if the quote was not found.", null=True
                    ),
                ),
                ("end", models.PositiveIntegerField(null=True)),
                ("misquote", models.TextField(blank=True, help_text="The quote as it was sent, if it was not found.")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("scope_epoch", models.PositiveIntegerField()),
                ("filename", models.CharField(max_length=150)),
                ("format", models.CharField(max_length=20)),
                ("size", models.PositiveIntegerField(help_text="Its entries and its bad rows.")),
                (
                    "personal_entries",
                    models.PositiveIntegerField(default=0, help_text="Those bound for people's own scopes."),
                ),
                (
                    "left_out",
                    models.JSONField(default=dict, help_text="A count for each kind of part that is no entry."),
                ),
                ("ignored_fields", models.JSONField(default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("preview", "Not started"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Stopped"),
                        ],
                        db_index=True,
                        default="reading",
                        help_text="Done once intake has every entry, though the gates may still be at work.",
                        max_length=10,
                    ),
                ),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cancelled", "It was stopped on request."),
                            ("cleared", "Its scope was cleared meanwhile."),
                            ("no_right", "Whoever started it may no longer propose here, or their token was revoked."),
                            ("fault", "It kept failing. The server's log says why."),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "faults",
                    models.PositiveIntegerField(default=0, help_text="Attempts in a row that ended in an error."),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ImportBatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sealed", models.BinaryField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ImportEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("place", models.JSONField()),
                ("problem", models.JSONField(null=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Lane",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("fact", "Fact"),
                            ("preference", "Preference"),
                            ("decision", "Decision"),
                            ("commitment", "Commitment"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "grade",
                    models.CharField(
                        choices=[("deterministic", "Stated"), ("behavioral", "Observed"), ("inferential", "Inferred")],
                        max_length=20,
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("review", "Full review"),
                            ("allowlisted", "Allowlisted"),
                            ("pinned", "Pinned to review"),
                        ],
                        default="review",
                        max_length=20,
                    ),
                ),
                ("streak", models.PositiveIntegerField(default=0)),
                ("promoted_at", models.DateTimeField(null=True)),
                (
                    "zeroed_at",
                    models.DateTimeField(
                        help_text="No approval from before then counts towards the streak.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LanePause",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lifted_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Lease",
            fields=[
                (
                    "item_id",
                    models.UUIDField(
                        help_text="The candidate, spot check or second review.", primary_key=True, serialize=False
                    ),
                ),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Overturn",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("spot_check", "Spot check"),
                            ("correction", "Corrected in a conflict"),
                            ("retraction", "Retracted as wrong"),
                            ("incident", "Incident upheld"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "missed_by",
                    models.CharField(
                        choices=[
                            ("screen", "Screen"),
                            ("worth", "Worth"),
                            ("truth", "Truth"),
                            ("authority", "Authority"),
                            ("conflict", "Conflict"),
                        ],
                        help_text="The gate that should have caught it.",
                        max_length=20,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("phrase", "Phrase"),
                            ("domain", "Domain"),
                            ("source", "Source"),
                            ("speaker", "Speaker"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("doubt", "Gives a doubt"),
                            ("reject", "Rejects"),
                            ("no_ground", "Not counted as a ground"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "value",
                    models.TextField(
                        help_text="For a phrase, only a keyed digest, since its words may be forgotten later."
                    ),
                ),
                ("words", models.PositiveSmallIntegerField(default=0, help_text="The length of a phrase.")),
                ("cause_id", models.UUIDField(db_index=True, help_text="The incident behind it.")),
                ("lifted_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SecondReview",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("approve", "Approve"),
                            ("reject", "Reject"),
                            ("narrow", "Narrow"),
                            ("lower_confidence", "Lower confidence"),
                            ("hypothesis", "Keep as hypothesis"),
                            ("supersede", "Things changed"),
                            ("correct", "The old one was wrong"),
                            ("coexist", "Both are true"),
                            ("undecided", "Can't tell yet"),
                            ("rescue", "Rescue"),
                        ],
                        max_length=20,
                    ),
                ),
                ("answered_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "agreed",
                    models.BooleanField(help_text="Both chose the same action. Null until it is answered.", null=True),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SpotCheck",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("random", "A random automatic write"),
                            ("demotion", "Written just before its lane was demoted"),
                            ("owner", "Its owner found it wrong"),
                            ("purity", "The monthly sample of served memory"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[("right", "Right"), ("flawed", "Flawed"), ("wrong", "Wrong")],
                        max_length=20,
                    ),
                ),
                ("answered_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
    ]
