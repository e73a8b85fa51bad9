"""Each database's own way to search terms and vectors."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "postgresql": [
        "CREATE INDEX memory_indexentry_terms ON memory_indexentry USING gin (array_to_tsvector(string_to_array(terms, ' ')))",
        "CREATE INDEX memory_indexentry_vector ON memory_indexentry USING hnsw (vector vector_ip_ops) WHERE shelf = 'claims'",
    ],
    "sqlite": [
        "CREATE VIRTUAL TABLE memory_indexentry_fts USING fts5(terms, content=memory_indexentry, content_rowid=id)",
        """CREATE TRIGGER memory_indexentry_added AFTER INSERT ON memory_indexentry BEGIN
            INSERT INTO memory_indexentry_fts (rowid, terms) VALUES (new.id, new.terms);
        END""",
        """CREATE TRIGGER memory_indexentry_removed AFTER DELETE ON memory_indexentry BEGIN
            INSERT INTO memory_indexentry_fts (memory_indexentry_fts, rowid, terms) VALUES ('delete', old.id, old.terms);
        END""",
    ],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("memory", "0001_initial")]
    operations = [migrations.RunPython(create)]
