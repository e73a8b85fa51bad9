import math

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from memory.models import IndexEntry
from memory.search.keywords import POSTINGS_CAP


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("项目统一使用蓝绿部署", "部署"),
        ("Migrations are reviewed twice.", "reviewing a migration"),
        ("Ticket SHOP-142 is blocked.", "shop-142"),
    ],
)
def test_keywords_find_what_vectors_miss(store, text, query):
    store.add(text, reads_as="unrelated")
    store.add(*(f"Filler{number}" for number in range(80)), reads_as="unrelated")
    assert store.texts(query, limit=1) == [text]


def test_meaning_finds_what_keywords_miss(store):
    store.add("Ana has a greyhound.", reads_as="pet")
    store.add_filler()
    assert store.texts("pet", limit=1) == ["Ana has a greyhound."]


def test_a_rare_word_counts_for_more_than_a_frequent_one(store):
    store.add("Kafka lags.", *(f"Server{number} restarts." for number in range(6)), reads_as="unrelated")
    store.add(*(f"Filler{number}" for number in range(80)), reads_as="unrelated")
    assert store.texts("kafka restarts", limit=1) == ["Kafka lags."]


def test_a_short_claim_beats_a_long_one_with_the_same_keyword(store):
    store.add("Kafka lags.", "Kafka " + "and so on " * 30, reads_as="unrelated")
    assert store.texts("kafka", limit=1) == ["Kafka lags."]


def test_a_name_in_most_claims_picks_the_person_and_does_not_drown_the_topic(store):
    store.add("Ana plays the cello on most evenings.", "Bo plays the cello on most evenings.")
    store.add(*(f"{name} likes{number}." for number in range(30) for name in ("Ana", "Bo")))
    assert [text.split()[:2] for text in store.texts("Ana cello", limit=2)] == [["Ana", "plays"], ["Bo", "plays"]]


def test_a_frequent_word_alone_finds_its_claims(store):
    filler = [f"Filler{number}" for number in range(60)]
    store.add(*filler, *["Ana sings."] * 30, *filler, reads_as="unrelated")
    assert store.texts("Ana") == ["Ana sings."] * 10


@pytest.mark.parametrize(
    "query",
    ['"kafka', "kafka*", "NOT kafka", "kafka AND", "NEAR(kafka", "terms:kafka", "!kafka & | <->", "kafka'; --%s\\"],
)
def test_query_syntax_is_only_text(store, query):
    store.add("Kafka lags.", "Redis forgets.", reads_as="unrelated")
    assert store.texts(query) == ["Kafka lags.", "Redis forgets."]


@pytest.mark.parametrize("query", ["?", "what is it", "🙂", "Kafka lags.", " ".join(f"w{n}" for n in range(700))])
def test_a_lone_claim_is_served_with_a_finite_score_whatever_is_asked(store, query):
    store.add("Kafka lags.")
    (hit,) = store.search(query)
    assert math.isfinite(hit.score)


def test_an_empty_scope_gives_nothing(store):
    assert store.search("kafka") == []


def test_unserved_claims_never_crowd_out_a_served_one(store):
    store.add("Kafka is mentioned here in passing.")
    store.add(*["Kafka lags."] * (POSTINGS_CAP + 1), quarantined=True)
    assert store.texts("Kafka lags.", limit=1) == ["Kafka is mentioned here in passing."]


def test_only_the_named_scopes_are_searched_and_they_are_ranked_together(store, other_store):
    store.add("Redis forgets.")
    other_store.add("Kafka lags.")
    assert store.texts("kafka") == ["Redis forgets."]
    assert store.texts("kafka", also=[other_store]) == ["Kafka lags.", "Redis forgets."]


def test_a_limit_beyond_the_shortlist_is_filled_best_first(store):
    store.add_filler(130)
    scores = [hit.score for hit in store.search("crate7", limit=120)]
    assert len(scores) == 120
    assert scores == sorted(scores, reverse=True)


def test_the_number_of_queries_grows_with_neither_claims_nor_words(store):
    def queries(query):
        store.search("warm up")
        with CaptureQueriesContext(connection) as captured:
            store.search(query)
        return len(captured)

    store.add_filler(3)
    few = queries("crate1")
    store.add_filler(200)
    assert queries(" ".join(f"crate{number}" for number in range(40))) == few


def test_the_index_holds_no_word_and_no_term_links_two_scopes(store, other_store):
    store.add("kumquat 部署")
    other_store.add("kumquat 部署")
    first, second = IndexEntry.objects.values_list("terms", flat=True)
    assert "kumquat" not in first
    assert first.isascii()
    assert set(first.split()).isdisjoint(second.split())


@pytest.mark.real_models
@pytest.mark.parametrize(
    ("query", "answer"),
    [("Which pet lives with Ana?", "Ana adopted a greyhound."), ("她会什么乐器？", "安娜每晚拉大提琴。")],
)
def test_a_paraphrase_is_found_in_both_languages(store, query, answer):
    store.add("Ana adopted a greyhound.", "Ana works as a notary.", "安娜每晚拉大提琴。", "安娜不吃香菜。")
    assert store.texts(query, limit=1) == [answer]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("cron", "Recurring jobs are declared in one file."),
        ("Do we need two-factor?", "Everyone carries a hardware key."),
        ("灰度", "先用金丝雀验证。"),
        ("rate limits", "网关负责限流。"),
        ("When did she buy it?", "Ana bought a kayak."),
    ],
)
def test_synonyms_and_irregular_forms_find_what_vectors_miss(store, query, text):
    store.add(text, "The key to hardware is care.", reads_as="unrelated")
    store.add(*(f"Filler{number}" for number in range(80)), reads_as="unrelated")
    first, second = store.search(query, limit=2)
    assert first.item.text == text
    assert first.score > second.score + 0.1


def test_the_word_itself_beats_its_synonym(store):
    store.add("Cron starts late.", "Scheduler starts late.", "Nobody starts late.", reads_as="unrelated")
    assert store.texts("cron") == ["Cron starts late.", "Scheduler starts late.", "Nobody starts late."]
