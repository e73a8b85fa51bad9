import pytest
from django.db import connection, transaction

from memory.models import Shelf
from memory.search import index, postgres, sqlite

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps no copy in memory")
only_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite always searches exactly")


def shelved(store, vector):
    return {item_id for item_id, _cosine in index.find_nearest_ids(Shelf.CLAIMS, [store.scope], vector, 100)}


def test_nearest_is_best_first_and_stops_at_the_floor(store):
    store.add("red", "red green blue", "red green", "tin")
    assert store.nearest("red green blue", floor=0.5) == ["red green blue", "red green", "red"]


def test_nearest_looks_past_rows_that_do_not_count(store):
    store.add("red green")
    store.add(*["red"] * 30, quarantined=True)
    assert store.nearest("red", count=1) == ["red green"]


@pytest.mark.parametrize("gone", [[0], [1], [2], [0, 1, 2]])
def test_search_follows_additions_and_deletions(store, gone):
    claims = store.add("red", "green", "blue")
    store.nearest("red")
    index.remove_entries([claims[place].pk for place in gone])
    store.add("tin")
    left = {claim.text for place, claim in enumerate(claims) if place not in gone} | {"tin"}
    assert set(store.nearest("red")) == set(store.texts("red green blue")) == left
    assert all(store.nearest(text, count=1) == [text] for text in left)


def test_an_emptied_shelf_gives_nothing(store):
    (claim,) = store.add("red")
    assert store.nearest("red") == ["red"]
    index.remove_entries([claim.pk])
    assert store.nearest("red") == []


def test_an_item_is_on_one_shelf_at_a_time(store):
    (claim,) = store.add("red")
    index.add_entry(claim.pk, Shelf.HELD, store.scope.pk, index.embed_text("red"))
    assert store.texts("red") == []


def test_an_entry_seen_before_a_rollback_is_not_remembered(store):
    vector = index.embed_text("red")
    (kept,) = store.add("red")
    with transaction.atomic():
        index.add_entry(store.writer.pk, Shelf.CLAIMS, store.scope.pk, vector)
        assert shelved(store, vector) == {kept.pk, store.writer.pk}
        transaction.set_rollback(True)
    (added,) = store.add("green")
    assert shelved(store, vector) == {kept.pk, added.pk}


@only_sqlite
def test_an_unchanged_shelf_is_not_read_again(store, django_assert_num_queries):
    vector = index.embed_text("red")
    store.add("red")
    shelved(store, vector)
    with django_assert_num_queries(1):
        shelved(store, vector)


@only_sqlite
def test_a_shelf_too_large_to_keep_is_still_searched(store, monkeypatch):
    monkeypatch.setattr(sqlite, "CACHED_VECTORS", 1)
    store.add("red", "green")
    assert store.nearest("green") == ["green", "red"]


@only_postgres
def test_a_large_scope_is_searched_fully_among_closer_rows_of_another(store, other_store, monkeypatch):
    monkeypatch.setattr(postgres, "EXACT_UP_TO", 2)
    other_store.add(*(f"red shade{number}" for number in range(300)))
    store.add("red green blue", "tin", "zinc")
    assert store.nearest("red", count=1) == ["red green blue"]
    assert len(store.nearest("red")) == 3
