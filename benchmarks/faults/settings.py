"""The run tests storage and jobs. The scripted judge keeps it to minutes."""

from harocue_site.settings import *  # noqa: F403

HAROCUE_JUDGES = ["tests.scripted.ScriptedJudge"]
HAROCUE_EMBEDDER = "tests.scripted.embed"
