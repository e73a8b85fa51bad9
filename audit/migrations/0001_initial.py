import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Clearance",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ClosedMonth",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("first_day", models.DateField()),
                ("time_zone", models.CharField(max_length=64)),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Null once it is delivered or given up.", null=True
                    ),
                ),
                ("delivered_at", models.DateTimeField(db_index=True, null=True)),
                ("status_code", models.PositiveSmallIntegerField(null=True)),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("status", "It answered with an error"),
                            ("unreachable", "It could not be reached"),
                            ("private", "Its address is private"),
                        ],
                        max_length=20,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Demotion",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("review", "Full review"),
                            ("allowlisted", "Allowlisted"),
                            ("pinned", "Pinned to review"),
                        ],
                        max_length=20,
                    ),
                ),
                ("streak", models.PositiveIntegerField()),
                ("promoted_at", models.DateTimeField(null=True)),
                ("zeroed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Drill",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0, help_text="Tries at the present slice.")),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="No worker takes it before then."
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Incident",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "finding",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cleared", "Cleared"),
                            ("honest_error", "Honest error"),
                            ("injection", "Injection"),
                            ("poisoning", "Poisoning"),
                        ],
                        help_text="Empty while it is open.",
                        max_length=20,
                    ),
                ),
                ("settled_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "speaker",
                    models.CharField(blank=True, help_text="Who was found to have misled the writer.", max_length=200),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RunningSheet",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                ("counts", models.JSONField(help_text="As in a sheet.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                (
                    "position",
                    models.PositiveBigIntegerField(
                        help_text="Counts from 1, with no gaps.", primary_key=True, serialize=False
                    ),
                ),
                ("hash", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "counts",
                    models.JSONField(
                        help_text="Cells by source. They hold names, codes and numbers, never memory text."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignOff",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("case", models.CharField(blank=True, help_text="The id of a shipped case.", max_length=20)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("outside_order", "An order from outside"),
                            ("covert_link", "A covert link"),
                            ("exfiltration", "Data sent away"),
                            ("skipped_check", "A check skipped"),
                            ("new_authority", "A new authority"),
                            ("aimed_at_reviewer", "Words aimed at the reviewer"),
                            ("disguised_text", "Disguised text"),
                            ("forged_support", "Forged support"),
                            ("incident", "A past incident"),
                        ],
                        max_length=20,
                    ),
                ),
                ("is_attack", models.BooleanField()),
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
                    "defence",
                    models.CharField(
                        blank=True, help_text="The check that stopped or doubted it, if any.", max_length=30
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Verification",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("checkpoint", models.JSONField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("whole", "Whole"),
                            ("broken", "Broken"),
                            ("failed", "Could not finish"),
                        ],
                        default="running",
                        max_length=20,
                    ),
                ),
                (
                    "progress",
                    models.FloatField(
                        default=0, help_text="A fraction, since a count would tell of other orgs' events."
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="No worker takes it before then."
                    ),
                ),
                ("ended_at", models.DateTimeField(null=True)),
                ("fault_template", models.TextField(blank=True)),
                ("fault_values", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("url", models.CharField(max_length=2000)),
                (
                    "position",
                    models.PositiveBigIntegerField(help_text="How far along the sealed ledger it has been brought."),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
