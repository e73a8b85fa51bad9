import os

import pytest

from tests.processes.installation import Installation


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "first", os.environ.get("DATABASE_URL")) as made:
        yield made
