import os

import pytest

from tests.site.processes.installation import Installation


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "first", os.environ.get("DATABASE_URL")) as made:
        yield made
