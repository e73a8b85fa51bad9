import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import memory.models.signatures


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0004_notice_codes"),
    ]

    operations = [
        migrations.CreateModel(
            name="BarredPassage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("anchor", models.PositiveIntegerField()),
                ("length", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "is_core",
                    models.BooleanField(help_text="It says the forgotten memory, and did not only stand beside it."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=200)),
                ("service", models.CharField(max_length=100)),
                ("sealed_url", models.TextField(help_text="Encrypted, since it lets anyone post there.")),
                ("topics", models.JSONField()),
                ("language", models.CharField(max_length=20)),
                ("tried_at", models.DateTimeField(null=True)),
                ("is_failing", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChannelPost",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("code", models.CharField(max_length=100)),
                ("values", models.JSONField()),
                ("path", models.CharField(blank=True, max_length=1000)),
                ("occasion", models.CharField(blank=True, max_length=200)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Null once it is sent.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OAuthClient",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("metadata", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sha256", models.CharField(max_length=64, unique=True)),
                ("language", models.CharField(blank=True, max_length=20)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AlterModelOptions(
            name="scope",
            options={
                "default_permissions": (),
                "permissions": [
                    ("reader", "reader"),
                    ("proposer", "proposer"),
                    ("recorder", "recorder"),
                    ("delegate", "delegate"),
                    ("designer", "designer"),
                    ("reviewer", "reviewer"),
                    ("auditor", "auditor"),
                    ("admin", "admin"),
                ],
            },
        ),
        migrations.AddField(
            model_name="account",
            name="session_epoch",
            field=models.PositiveIntegerField(db_default=0, default=0, help_text="Raising it ends its sessions."),
        ),
        migrations.AddField(
            model_name="claim",
            name="citations_digest",
            field=models.CharField(default="", editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="claim",
            name="is_edited",
            field=models.BooleanField(default=False, help_text="Its approver wrote this wording."),
        ),
        migrations.AddField(
            model_name="claim",
            name="key",
            field=models.CharField(blank=True, help_text="Its name in a store with keys.", max_length=200),
        ),
        migrations.AddField(
            model_name="evidence",
            name="relayed",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Its recorder was the person's delegate."
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="signature",
            field=memory.models.signatures.SignatureField(
                covers=[
                    "scope_id",
                    "kind",
                    "origin",
                    "source_id",
                    "speaker",
                    "domain",
                    "costly",
                    "created_at",
                    "observed_at",
                    "expires_at",
                    "recorder_id",
                    "relayed",
                ]
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="text_signature",
            field=memory.models.signatures.SignatureField(covers=["text", "erased_at"]),
        ),
        migrations.AddField(
            model_name="note",
            name="erasure_digest",
            field=models.CharField(default="", help_text="Shows that forgetting emptied it.", max_length=64),
        ),
        migrations.AddField(
            model_name="recall",
            name="kind",
            field=models.CharField(
                choices=[("search", "Search"), ("briefing", "Briefing"), ("lookup", "Read by id or key")],
                default="search",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="relation",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="scope",
            name="archived_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="scope",
            name="name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="Shown in place of the key.", max_length=100
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="grant_sha256",
            field=models.CharField(
                db_index=True, default="", help_text="Of the code, and then of the latest refresh token.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="secret_expires_at",
            field=models.DateTimeField(help_text="When an OAuth client must next refresh it.", null=True),
        ),
        migrations.AlterField(
            model_name="mark",
            name="effective_at",
            field=models.DateTimeField(help_text="When a superseded or expired claim stopped holding.", null=True),
        ),
        migrations.AlterField(
            model_name="mark",
            name="kind",
            field=models.CharField(
                choices=[
                    ("superseded", "Superseded"),
                    ("retracted", "Retracted"),
                    ("purged", "Purged"),
                    ("wrong_copy", "Another copy of it was found wrong"),
                    ("conflict", "In conflict"),
                    ("hypothesis", "Hypothesis"),
                    ("quarantined", "Quarantined"),
                    ("flagged", "Flagged"),
                    ("expired", "Expired"),
                    ("standing", "Made standing"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="topic",
            field=models.CharField(
                choices=[
                    ("access", "Changes of access"),
                    ("promotion", "An agent earns trust"),
                    ("demotion", "An agent loses trust"),
                    ("digest", "Daily reminder of candidates that have waited too long"),
                    ("incident", "Incidents"),
                    ("scorecard", "The monthly scorecard"),
                    ("judging", "Candidates that cannot be checked"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="relation",
            name="kind",
            field=models.CharField(
                choices=[
                    ("replaces", "Replaces"),
                    ("conflicts_with", "Conflicts with"),
                    ("coexists_with", "Coexists with"),
                    ("derived_from", "Derived from"),
                    ("exception_to", "Is an exception to"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="scope",
            name="kind",
            field=models.CharField(
                choices=[
                    ("global", "Global"),
                    ("org", "Organization"),
                    ("project", "Project"),
                    ("users", "Personal scopes"),
                    ("user", "Personal"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                condition=models.Q(("key", ""), _negated=True), fields=["scope", "key"], name="keyed_claims"
            ),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(
                condition=models.Q(("kind", "standing"), ("lifted_at", None)), fields=["claim"], name="standing_marks"
            ),
        ),
        migrations.AddIndex(
            model_name="mark",
            index=models.Index(
                condition=models.Q(("kind", "wrong_copy"), ("lifted_at", None)),
                fields=["claim"],
                name="wrong_copy_marks",
            ),
        ),
        migrations.AddIndex(
            model_name="recall",
            index=models.Index(fields=["account", "created_at", "id"], name="memory_reca_account_271b83_idx"),
        ),
        migrations.AddIndex(
            model_name="recall",
            index=models.Index(fields=["scope", "created_at"], name="memory_reca_scope_i_77a59c_idx"),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(condition=models.Q(("kind", "exception_to")), fields=["claim"], name="exceptions"),
        ),
        migrations.AddField(
            model_name="barredpassage",
            name="scope",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="channels", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="channelpost",
            name="channel",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="memory.channel"
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="oauth_client",
            field=models.ForeignKey(
                help_text="With one, it opens MCP only.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tokens",
                to="memory.oauthclient",
            ),
        ),
        migrations.AddField(
            model_name="personallink",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="links", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="personallink",
            name="token",
            field=models.ForeignKey(
                help_text="The delegate's; they end together.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.token",
            ),
        ),
        migrations.AddConstraint(
            model_name="barredpassage",
            constraint=models.UniqueConstraint(
                fields=("scope", "anchor", "digest", "is_core"), name="one_bar_per_passage"
            ),
        ),
        migrations.AddConstraint(
            model_name="channelpost",
            constraint=models.UniqueConstraint(
                condition=models.Q(("occasion", ""), _negated=True),
                fields=("occasion", "channel"),
                name="one_post_per_occasion",
            ),
        ),
    ]
