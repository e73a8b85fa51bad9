from uuid import uuid4

from hypothesis import given, settings
from hypothesis import strategies as st

from approvals.calibration.examples import CheckScore, DecidedCase, Label
from approvals.calibration.fitting import ReplayCounts, fit_thresholds
from approvals.calibration.thresholds import RELAXABLE_CHECKS, Thresholds
from approvals.verdicts.findings import Result
from tests.approvals.scored import finding


def examples(label, times=1, blamed=None, **scores):
    judged = {check: CheckScore(finding(score).result, score) for check, score in scores.items()}
    return [DecidedCase(uuid4(), label, judged, blamed) for _ in range(times)]


def test_a_check_doubts_less_after_five_approvals_and_only_as_far_as_they_reach():
    assert fit_thresholds(examples(Label.GOOD, 4, support=0.7)).is_empty
    assert fit_thresholds(examples(Label.GOOD, 5, support=0.7)).doubt_from == {"support": 0.7311}


def test_a_relaxed_threshold_keeps_a_step_below_the_lowest_bad_score():
    good = examples(Label.GOOD, 10, support=0.6) + examples(Label.GOOD, 10, support=0.8)
    assert fit_thresholds(good + examples(Label.BAD, support=0.83)).doubt_from == {"support": 0.6225}
    assert fit_thresholds(good + examples(Label.BAD, support=0.65)).is_empty


def test_two_checks_do_not_each_rely_on_the_other():
    good = examples(Label.GOOD, 10, support=0.6) + examples(Label.GOOD, 10, lasting=0.6)
    fitted = fit_thresholds(good + examples(Label.BAD, support=0.6, lasting=0.6))
    assert len(fitted.doubt_from) == 1


def test_a_safety_check_is_never_relaxed_however_often_it_is_overruled():
    overruled = examples(Label.GOOD, 100, injection=0.55) + examples(Label.GOOD, 100, injection=0.97)
    assert fit_thresholds(overruled).is_empty
    stored = Thresholds(doubt_from={"injection": 0.9}, fail_from={"injection": 0.999})
    assert stored.result_for("injection", Result.DOUBT, 0.55) is Result.DOUBT
    assert stored.result_for("injection", Result.FAIL, 0.97) is Result.FAIL


def test_a_check_doubts_more_after_three_misses_unless_that_costs_as_many_good_ones():
    missed = examples(Label.BAD, 3, injection=0.4)
    assert fit_thresholds(missed).doubt_from == {"injection": 0.3775}
    assert fit_thresholds(missed + examples(Label.GOOD, 3, injection=0.4)).is_empty
    assert fit_thresholds(examples(Label.BAD, 3, blamed="lasting", injection=0.4)).is_empty


def test_rescues_turn_stops_into_doubts_if_they_are_a_fair_share():
    rescued = examples(Label.GOOD, 3, useful=0.965)
    assert fit_thresholds(rescued + examples(Label.UNSEEN, 50, useful=0.999)).fail_from == {"useful": 0.9707}
    assert fit_thresholds(rescued + examples(Label.UNSEEN, 50, useful=0.965)).is_empty


def test_an_exact_rule_is_never_overruled():
    assert Thresholds(doubt_from={"support": 0.95}).result_for("support", Result.DOUBT, None) is Result.DOUBT


SCORES = st.dictionaries(st.sampled_from(["injection", "lasting", "support"]), st.floats(0.01, 0.99))
GROUPS = st.lists(st.tuples(st.sampled_from(Label), st.integers(1, 12), SCORES), max_size=12)


@given(GROUPS)
@settings(derandomize=True, max_examples=150, deadline=None)
def test_no_fit_lets_through_a_bad_example_that_the_shipped_thresholds_held(groups):
    past = [each for label, times, scores in groups for each in examples(label, times, **scores)]
    fitted = fit_thresholds(past)
    assert all(each.results(fitted) for each in past if each.label is Label.BAD and each.results(Thresholds()))
    assert all(check in RELAXABLE_CHECKS for check, threshold in fitted.doubt_from.items() if threshold > 0.5)
    assert ReplayCounts.of(past, fitted).good_stopped <= ReplayCounts.of(past, Thresholds()).good_stopped
