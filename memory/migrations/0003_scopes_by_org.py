from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0002_search_indexes"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="scope",
            index=models.Index(fields=["org", "kind"], name="memory_scop_org_id_781689_idx"),
        ),
    ]
