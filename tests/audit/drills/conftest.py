from tests.audit.scorecard.conftest import all_cases, clock, few_cases, team

__all__ = ["all_cases", "clock", "few_cases", "team"]
