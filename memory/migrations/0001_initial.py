import uuid

import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from pgvector.django import VectorExtension

import memory.models.search


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        VectorExtension(),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="What callers know it by: the id would count others' events."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=50)),
                ("claim_id", models.UUIDField(db_index=True, null=True)),
                (
                    "subject_id",
                    models.UUIDField(db_index=True, help_text="The candidate, lane, account or other row.", null=True),
                ),
                ("details", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "digest",
                    models.CharField(
                        default="", help_text="Keyed, so that the database alone cannot forge one.", max_length=64
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=150, unique=True, verbose_name="name")),
                ("kind", models.CharField(choices=[("person", "Person"), ("agent", "Agent")], max_length=10)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("is_active", models.BooleanField(default=True, help_text="False while it is suspended.")),
                (
                    "deliveries",
                    models.JSONField(default=dict, help_text="By topic, how notices reach it, where it has chosen."),
                ),
                (
                    "language",
                    models.CharField(blank=True, db_default="", default="", help_text="Of its mail.", max_length=20),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "keyholders",
                    models.ManyToManyField(
                        help_text="The admins who have seen a way to act as it.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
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
                    "provider",
                    models.CharField(
                        choices=[("user", "Confirmed by its owner"), ("producer", "Not confirmed by an owner")],
                        max_length=20,
                    ),
                ),
                ("confidence", models.FloatField()),
                ("valid_from", models.DateTimeField()),
                ("proposed_at", models.DateTimeField()),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="approved_claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "writer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=200)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entities", to="memory.claim"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="note",
                        serialize=False,
                        to="memory.event",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="actor",
            field=models.ForeignKey(
                help_text="Null for HaroCue itself.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("application", "Application"),
                            ("conversation", "Conversation"),
                            ("document", "Document"),
                            ("user_input", "Typed in"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("user", "The user"),
                            ("agent", "The agent"),
                            ("external", "External"),
                            ("memory", "A recalled memory"),
                            ("system", "The system"),
                        ],
                        max_length=20,
                    ),
                ),
                ("source_id", models.CharField(db_index=True, max_length=200)),
                ("speaker", models.CharField(blank=True, max_length=200)),
                ("domain", models.CharField(blank=True, max_length=300)),
                ("costly", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("observed_at", models.DateTimeField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("erased_at", models.DateTimeField(null=True)),
                (
                    "excerpt_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="excerpts",
                        to="memory.evidence",
                    ),
                ),
                (
                    "recorder",
                    models.ForeignKey(
                        help_text="Null if it came with a proposal.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField(help_text="A UTF-8 byte offset.")),
                ("end", models.PositiveIntegerField()),
                (
                    "readable_until",
                    models.DateTimeField(help_text="When the evidence expires, or the span was erased.", null=True),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="citations", to="memory.claim"
                    ),
                ),
                (
                    "evidence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="citations", to="memory.evidence"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "mail_due_at",
                    models.DateTimeField(db_index=True, help_text="Null unless an e-mail is owed.", null=True),
                ),
                ("expires_at", models.DateTimeField(help_text="Brought forward when it is used or replaced.")),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "inviter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Relation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("replaces", "Replaces"),
                            ("conflicts_with", "Conflicts with"),
                            ("coexists_with", "Coexists with"),
                            ("derived_from", "Derived from"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="relations", to="memory.claim"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="inverse_relations", to="memory.claim"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scope",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("key", models.CharField(max_length=300, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("global", "Global"),
                            ("org", "Org"),
                            ("project", "Project"),
                            ("users", "Personal scopes"),
                            ("user", "Personal"),
                        ],
                        max_length=10,
                    ),
                ),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("epoch", models.PositiveIntegerField(default=1)),
                (
                    "policy",
                    models.JSONField(default=dict, help_text="Only the fields set here; the rest is inherited."),
                ),
                (
                    "org",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owned_scopes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="memory.scope",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("reader", "reader"),
                    ("proposer", "proposer"),
                    ("recorder", "recorder"),
                    ("designer", "designer"),
                    ("reviewer", "reviewer"),
                    ("auditor", "auditor"),
                    ("admin", "admin"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Recall",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("task", models.CharField(blank=True, db_index=True, max_length=200)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="recalls", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OrgGroup",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=100)),
                (
                    "provider_group",
                    models.CharField(blank=True, help_text="The OIDC provider's name for it.", max_length=200),
                ),
                (
                    "group",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="org_group", to="auth.group"
                    ),
                ),
                (
                    "org",
                    models.ForeignKey(
                        help_text="An org, or `global`.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="memory.scope",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.UUIDField(unique=True)),
                (
                    "shelf",
                    models.CharField(
                        choices=[
                            ("claims", "Claims"),
                            ("waiting", "Waiting"),
                            ("held", "Held"),
                            ("decided", "Decided"),
                            ("observed", "Observed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("terms", models.TextField(blank=True)),
                ("vector", memory.models.search.VectorField()),
                (
                    "scope",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GroupGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="auth.group")),
                ("permission", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="auth.permission")),
                (
                    "content_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="group_grants", to="memory.scope"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="evidence",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="evidence", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="claim",
            name="only_with",
            field=models.ForeignKey(
                help_text="The project that a preference was moved from; it is served only there until its owner confirms it.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.scope",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="memory.scope"
            ),
        ),
        migrations.CreateModel(
            name="AccountGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("permission", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="auth.permission")),
                ("user", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL)),
                (
                    "content_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="account_grants", to="memory.scope"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="account",
            name="org",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="accounts", to="memory.scope"
            ),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sha256", models.CharField(max_length=64, unique=True)),
                ("hint", models.CharField(help_text="Its last characters, to tell it from others.", max_length=8)),
                ("label", models.CharField(blank=True, max_length=200)),
                ("expires_at", models.DateTimeField(null=True)),
                ("rotated_at", models.DateTimeField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="claim",
            name="token",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.token"
            ),
        ),
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "scope",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("issuer", models.CharField(max_length=500)),
                ("subject", models.CharField(max_length=255)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="identities",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("issuer", "subject"), name="one_account_per_identity")],
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("superseded", "Superseded"),
                            ("retracted", "Retracted"),
                            ("purged", "Purged"),
                            ("conflict", "In conflict"),
                            ("hypothesis", "Hypothesis"),
                            ("quarantined", "Quarantined"),
                            ("flagged", "Flagged"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "cause_id",
                    models.UUIDField(db_index=True, help_text="The decision or incident behind it.", null=True),
                ),
                (
                    "effective_at",
                    models.DateTimeField(help_text="For a superseded claim, when it stopped being true.", null=True),
                ),
                ("lifted_at", models.DateTimeField(null=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="marks", to="memory.claim"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        help_text="Its successor or rival.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="memory.claim",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["claim", "kind"], name="memory_mark_claim_i_44e927_idx")],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "mail_due_at",
                    models.DateTimeField(db_index=True, help_text="Null unless an e-mail is owed.", null=True),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("access", "Changes of access"),
                            ("promotion", "A lane is promoted"),
                            ("demotion", "A lane is demoted"),
                            ("digest", "Daily digest of what has waited too long"),
                            ("incident", "Incidents"),
                            ("scorecard", "The monthly scorecard"),
                        ],
                        max_length=20,
                    ),
                ),
                ("template", models.TextField()),
                ("values", models.JSONField(default=dict)),
                ("path", models.CharField(blank=True, help_text="The page to open.", max_length=1000)),
                (
                    "occasion",
                    models.CharField(blank=True, help_text="If given, nobody is told of it twice.", max_length=200),
                ),
                ("read_at", models.DateTimeField(null=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="notices", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["recipient", "created_at"], name="memory_noti_recipie_ac8ae4_idx"),
                    models.Index(condition=models.Q(("read_at", None)), fields=["recipient"], name="unread_notices"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("occasion", ""), _negated=True),
                        fields=("occasion", "recipient"),
                        name="one_notice_per_occasion",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Exposure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("corrected", models.BooleanField(help_text="Null until the caller gives feedback.", null=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="exposures", to="memory.claim"
                    ),
                ),
                (
                    "recall",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exposures", to="memory.recall"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("corrected", True)), fields=["claim"], name="corrected_exposures")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="scope",
            index=models.Index(fields=["kind", "org"], name="memory_scop_kind_02f25a_idx"),
        ),
        migrations.AddIndex(
            model_name="scope",
            index=models.Index(fields=["parent", "created_at", "id"], name="memory_scop_parent__d7d2f3_idx"),
        ),
        migrations.AddConstraint(
            model_name="orggroup",
            constraint=models.UniqueConstraint(fields=("org", "name"), name="one_group_per_name"),
        ),
        migrations.AddIndex(
            model_name="indexentry",
            index=models.Index(fields=["scope", "shelf", "id"], name="memory_inde_scope_i_697e92_idx"),
        ),
        migrations.AlterUniqueTogether(
            name="groupgrant",
            unique_together={("group", "permission", "content_object")},
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["created_at", "id"], name="memory_even_created_618196_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["scope", "created_at", "id"], name="memory_even_scope_i_290902_idx"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["action", "created_at", "id"], name="memory_even_action_8f3afa_idx"),
        ),
        migrations.AlterUniqueTogether(
            name="accountgrant",
            unique_together={("user", "permission", "content_object")},
        ),
        migrations.AddIndex(
            model_name="account",
            index=models.Index(condition=models.Q(("is_active", False)), fields=["id"], name="suspended_accounts"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["created_at", "id"], name="memory_clai_created_9976d9_idx"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["scope", "created_at", "id"], name="memory_clai_scope_i_36946e_idx"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(fields=["writer", "pipeline"], name="memory_clai_writer__6f46d4_idx"),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=models.UniqueConstraint(fields=("fingerprint", "scope"), name="one_tombstone_per_text"),
        ),
    ]
