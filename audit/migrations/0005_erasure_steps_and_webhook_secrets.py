import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0004_fault_codes"),
        ("memory", "0005_delegates_briefings_and_erasure_steps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="trial",
            name="is_loosening",
            field=models.BooleanField(default=False, help_text="An honest rule that a person should still see."),
        ),
        migrations.AddField(
            model_name="webhook",
            name="disabled_at",
            field=models.DateTimeField(help_text="When its receiver answered 410 Gone.", null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="paused_until",
            field=models.DateTimeField(help_text="From its receiver's Retry-After.", null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="rotated_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="secret_version",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="failure",
            field=models.CharField(
                blank=True,
                choices=[
                    ("status", "The receiver answered with an error"),
                    ("unreachable", "The receiver could not be reached"),
                    ("private", "The address is private"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="demotion",
            name="level",
            field=models.CharField(
                choices=[("review", "Needs review"), ("allowlisted", "Allowlisted"), ("pinned", "Pinned to review")],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="trial",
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
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_clearing", models.BooleanField(help_text="All that the scope held by then goes too.")),
                ("claim_ids", models.JSONField()),
                ("candidate_ids", models.JSONField()),
                ("due_at", models.DateTimeField(help_text="No worker takes it before then.")),
                (
                    "actor",
                    models.ForeignKey(
                        help_text="None for the retention policy.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
    ]
