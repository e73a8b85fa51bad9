import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("approvals", "0001_initial"),
        ("memory", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="candidate",
            name="claim",
            field=models.ForeignKey(
                help_text="The claim made, or matched.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="candidates",
                to="memory.claim",
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="duplicate_of",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="repeats", to="approvals.candidate"
            ),
        ),
        migrations.AddField(
            model_name="candidate",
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
            model_name="candidate",
            name="publishes",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="publications", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="replaces",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="requested_scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="candidate",
            name="rivals",
            field=models.ManyToManyField(related_name="challengers", to="memory.claim"),
        ),
        migrations.AddField(
            model_name="candidate",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="token",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.token"
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="writer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="candidate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to="approvals.candidate"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="claim",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="reviewer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="decisions", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="exhibit",
            name="candidate",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="exhibits", to="approvals.candidate"
            ),
        ),
        migrations.AddField(
            model_name="exhibit",
            name="evidence",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="exhibits", to="memory.evidence"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="import",
            name="token",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.token"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="writer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="importbatch",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="batches", to="approvals.import"
            ),
        ),
        migrations.AddField(
            model_name="importentry",
            name="candidate",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="approvals.candidate"
            ),
        ),
        migrations.AddField(
            model_name="importentry",
            name="job",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="approvals.import"
            ),
        ),
        migrations.AddField(
            model_name="lane",
            name="area",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="lanes", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="lane",
            name="writer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="lanes", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="candidate",
            name="lane",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="candidates", to="approvals.lane"
            ),
        ),
        migrations.AddField(
            model_name="lanepause",
            name="lane",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="pauses", to="approvals.lane"
            ),
        ),
        migrations.AddField(
            model_name="lanepause",
            name="scope",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="memory.scope"),
        ),
        migrations.AddField(
            model_name="lease",
            name="holder",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="overturn",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="overturn",
            name="claim",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="overturn", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="overturn",
            name="lane",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="overturns", to="approvals.lane"
            ),
        ),
        migrations.AddField(
            model_name="rule",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="rule",
            name="scope",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rules", to="memory.scope"
            ),
        ),
        migrations.AddField(
            model_name="secondreview",
            name="decision",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="second_review", to="approvals.decision"
            ),
        ),
        migrations.AddField(
            model_name="secondreview",
            name="reviewer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="secondreview",
            name="scope",
            field=models.ForeignKey(
                help_text="Where the candidate was before the decision.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="memory.scope",
            ),
        ),
        migrations.AddField(
            model_name="spotcheck",
            name="claim",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="spot_checks", to="memory.claim"
            ),
        ),
        migrations.AddField(
            model_name="spotcheck",
            name="lane",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="spot_checks", to="approvals.lane"
            ),
        ),
        migrations.AddField(
            model_name="spotcheck",
            name="reviewer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["created_at"], name="approvals_d_created_7926d7_idx"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["reviewer", "created_at"], name="approvals_d_reviewe_7ab7c4_idx"),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(fields=("candidate", "version"), name="one_decision_per_version"),
        ),
        migrations.AddConstraint(
            model_name="importentry",
            constraint=models.UniqueConstraint(fields=("job", "position"), name="one_entry_per_position"),
        ),
        migrations.AddConstraint(
            model_name="lane",
            constraint=models.UniqueConstraint(fields=("writer", "type", "grade", "area"), name="one_lane"),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(fields=["outcome", "created_at", "id"], name="approvals_c_outcome_419437_idx"),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(fields=["scope", "outcome", "created_at", "id"], name="approvals_c_scope_i_2424fa_idx"),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                condition=models.Q(("decided_at__isnull", False)), fields=["decided_at"], name="decided_candidates"
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                condition=models.Q(("decided_at__isnull", False)), fields=["lane", "decided_at"], name="decided_in_lane"
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                condition=models.Q(("outcome__in", ("queued", "conflict"))), fields=["created_at", "id"], name="queue"
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                fields=[
                    "scope",
                    "judged_at",
                    "writer",
                    "judged_outcome",
                    "judged_gate",
                    "authority",
                    "requested_scope",
                ],
                name="funnel",
            ),
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_digest", ""), _negated=True),
                fields=("writer", "idempotency_digest"),
                name="one_candidate_per_idempotency_key",
            ),
        ),
        migrations.AddIndex(
            model_name="spotcheck",
            index=models.Index(
                condition=models.Q(("verdict", "")), fields=["lane", "created_at"], name="unanswered_spot_checks"
            ),
        ),
    ]
