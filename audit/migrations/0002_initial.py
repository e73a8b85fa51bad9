import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("approvals", "0002_initial"),
        ("audit", "0001_initial"),
        ("memory", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="clearance",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="clearances", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="closedmonth",
            name="org",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="delivery",
            name="event",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.event"),
        ),
        migrations.AddField(
            model_name="demotion",
            name="lane",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="approvals.lane"),
        ),
        migrations.AddField(
            model_name="drill",
            name="scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="drill",
            name="started_by",
            field=models.ForeignKey(
                help_text="Null for the monthly one.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="incident",
            name="claim",
            field=models.ForeignKey(
                help_text="Where the trace starts.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.claim",
            ),
        ),
        migrations.AddField(
            model_name="incident",
            name="claims",
            field=models.ManyToManyField(help_text="All that it holds.", related_name="incidents", to="memory.claim"),
        ),
        migrations.AddField(
            model_name="incident",
            name="opened_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="incident",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="incidents", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="incident",
            name="settled_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="incident",
            name="writer",
            field=models.ForeignKey(
                help_text="Who first wrote the claim.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="incidents",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="demotion",
            name="incident",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="demotions", to="audit.incident"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="event",
            field=models.ForeignKey(
                help_text="It has who and why.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.event",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="referred_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="referrals", to="audit.incident"
            ),
        ),
        migrations.AddField(
            model_name="runningsheet",
            name="area",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="seal",
            name="event",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="seal", to="memory.event"
            ),
        ),
        migrations.AddField(
            model_name="sheet",
            name="area",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="sheet",
            name="month",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="sheets", to="audit.closedmonth"
            ),
        ),
        migrations.AddField(
            model_name="signoff",
            name="event",
            field=models.OneToOneField(
                help_text="It has who and why.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.event",
            ),
        ),
        migrations.AddField(
            model_name="signoff",
            name="month",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="sign_offs", to="audit.closedmonth"
            ),
        ),
        migrations.AddField(
            model_name="signoff",
            name="scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="trial",
            name="claim",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="drill",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="trials", to="audit.drill"
            ),
        ),
        migrations.AddField(
            model_name="verification",
            name="auditor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="webhooks", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="webhook",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="audit.webhook"
            ),
        ),
        migrations.AddConstraint(
            model_name="closedmonth",
            constraint=models.UniqueConstraint(fields=("org", "first_day"), name="a_month_closes_once"),
        ),
        migrations.AddIndex(
            model_name="drill",
            index=models.Index(fields=["state", "due_at"], name="audit_drill_state_0969f0_idx"),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("scope",), name="one_drill_at_a_time"
            ),
        ),
        migrations.AddIndex(
            model_name="incident",
            index=models.Index(fields=["scope", "created_at", "id"], name="audit_incid_scope_i_fec897_idx"),
        ),
        migrations.AddConstraint(
            model_name="demotion",
            constraint=models.UniqueConstraint(fields=("incident", "lane"), name="one_demotion_per_lane"),
        ),
        migrations.AddConstraint(
            model_name="sheet",
            constraint=models.UniqueConstraint(fields=("month", "area"), name="one_sheet_per_area"),
        ),
        migrations.AddConstraint(
            model_name="signoff",
            constraint=models.UniqueConstraint(fields=("month", "scope"), name="one_sign_off_per_card"),
        ),
        migrations.AddConstraint(
            model_name="verification",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("auditor",), name="one_verification"
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["webhook", "created_at", "id"], name="audit_deliv_webhook_3063b5_idx"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["webhook", "due_at"], name="deliveries_owed"
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("webhook", "event"), name="one_delivery_per_event"),
        ),
    ]
