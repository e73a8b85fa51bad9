from django.utils.html import strip_tags

from audit.ledger.sentences import SENTENCES
from memory.events import EVENT_TYPES
from tests.cast import BO, RULES, WEB


def rows(team, member=None, **query):
    page = (member or team.auditor).pages.get("/ledger", query)
    return {strip_tags(row.sentence): row for row in page.context["rows"]}


def test_a_row_says_who_did_what_to_which_memory_and_why(team):
    claim_id = team.admit(WEB, "Labels are <b>bold</b>, 100% of the time.")
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "The printer changed."})
    rejected = team.reviewer.decide(team.agent.propose(WEB, RULES[1]), "reject", reason="unsupported")
    told = rows(team)

    retraction = told["rex retracted Labels are &lt;b&gt;bold&lt;/b&gt;, 100% of the time."]
    assert (retraction.why, f'href="/memory/{claim_id}"' in retraction.sentence) == (["The printer changed."], True)
    rejection = told[f"rex rejected {RULES[1]}"]
    assert (len(rejection.why), f'href="/review/{rejected["id"]}"' in rejection.sentence) == (1, True)
    assert "root gave rex the role Reviewer.".replace("root", team.root.name) in told


def test_a_forgotten_memory_and_a_delegate_are_named_without_text(team):
    bo = team.delegate.acting_for(BO)
    bo.post(f"/claims/{bo.propose(BO, RULES[0], evidence=[])['claim_id']}/forget")
    told = rows(team, scope=BO)
    assert "shop-app (for bo) erased the text of a forgotten memory." in told
    assert not any(RULES[0] in sentence for sentence in told)


def test_every_sentence_belongs_to_an_event_type(team):
    rows(team)  # which imports every module that declares one
    assert {key.partition(":")[0] for key in SENTENCES} - set(EVENT_TYPES) == set()
