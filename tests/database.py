"""Tests commit for real, so that locks, threads and on-commit jobs act as they do in production.

Django's own way to clean up after that is slow, so `db` is replaced with a quick one.
"""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection

FILLED_BY_MIGRATE = {"auth_permission", "django_content_type", "django_migrations"}


@pytest.fixture(scope="session")
def empty_the_database(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        connection.ensure_connection()
        tables = set(connection.introspection.table_names()) - FILLED_BY_MIGRATE

    def delete_rows():
        # A replica fires no triggers, and checks no foreign keys.
        deletes = "".join(f'DELETE FROM "{table}";' for table in tables)
        connection.cursor().execute(f"BEGIN; SET LOCAL session_replication_role = replica; {deletes} COMMIT")

    def restore_file():
        connection.ensure_connection()
        pristine.backup(connection.connection)

    with closing(sqlite3.connect(":memory:")) as pristine:
        if connection.vendor == "sqlite":
            connection.connection.backup(pristine)
        yield restore_file if connection.vendor == "sqlite" else delete_rows


@pytest.fixture
def db(empty_the_database, django_db_blocker):
    with django_db_blocker.unblock():
        yield
        empty_the_database()
    cache.clear()


@pytest.fixture
def transactional_db(db):
    pass


@contextmanager
def another_database():
    """An empty database, with no tables, takes the place of the tests' own."""
    usual = connection.settings_dict["NAME"]
    other = f"{usual}_other"

    def use(name):
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()
        cache.clear()

    def drop():
        if connection.vendor == "postgresql":
            connection.cursor().execute(f'DROP DATABASE IF EXISTS "{other}" WITH (FORCE)')
        else:
            Path(other).unlink(missing_ok=True)

    drop()
    if connection.vendor == "postgresql":
        connection.cursor().execute(f'CREATE DATABASE "{other}"')
    use(other)
    try:
        yield
    finally:
        use(usual)
        drop()
