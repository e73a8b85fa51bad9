import os

import pytest

from memory.ml.cores import find_core_limit


@pytest.mark.parametrize(
    ("files", "affinity", "limit"),
    [
        ({}, 64, None),
        ({}, 4, 4),
        ({"cpu.max": "max 100000\n"}, 64, None),
        ({"cpu.max": "150000 100000\n"}, 64, 2),
        ({"cpu.max": "800000 100000\n"}, 4, 4),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64, None),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64, 1),
    ],
)
def test_threads_follow_a_container_s_quota_and_not_the_host(tmp_path, monkeypatch, files, affinity, limit):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(affinity), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert find_core_limit(tmp_path) == limit
