"""Tests commit for real, so that locks, threads and on-commit jobs act as they do in production.

Django's own way to clean up after that is slow, so `db` is replaced with a quick one.
"""

import sqlite3
from contextlib import closing

import pytest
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
