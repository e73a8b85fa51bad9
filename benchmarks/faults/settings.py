"""The run tests storage and jobs. The scripted judge keeps it to minutes."""

from harocue_site.settings import *  # noqa: F403

HAROCUE_JUDGE = "tests.scripted.ScriptedJudge"
HAROCUE_EMBEDDER = "tests.scripted.embed"
