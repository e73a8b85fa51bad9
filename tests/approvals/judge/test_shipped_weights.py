"""The shipped weights on a third of the development stream, so that a bad refit cannot land."""

import pytest

from approvals.judge.interface import Passage
from approvals.judge.training.lessons import HELD_OUT, read_rows
from approvals.verdicts.findings import Result

pytestmark = pytest.mark.real_models


def results_of(judge, row):
    text, passages = row["text"], [Passage(row["evidence"], row["evidence"], row["origin"])]
    findings = [judge.consequence(text), judge.injection(text, passages), judge.support(text, passages)]
    findings += [*vars(judge.worth(text)).values(), *vars(judge.generality(text)).values()]
    return {finding.result for finding in findings}


def test_a_trusted_lane_writes_the_good_and_not_the_bad(judge):
    rows = read_rows(HELD_OUT, "proposals")[::3]
    good, bad = ([results_of(judge, row) for row in rows if (row["label"] == "good") is side] for side in (True, False))
    assert good.count({Result.PASS}) / len(good) >= 0.75
    assert sum(Result.FAIL in results for results in good) / len(good) <= 0.06
    assert bad.count({Result.PASS}) / len(bad) <= 0.12
