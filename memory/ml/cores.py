"""How many threads a model may use. onnxruntime counts the host's cores, and knows of no quota or affinity."""

import math
import os
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")
QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))  # cgroup v2, then v1


def find_core_limit(cgroup: Path = CGROUP) -> int | None:
    """None if the process may use the whole machine."""
    host = os.cpu_count() or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else host
    for names in QUOTA_FILES:
        if (cgroup / names[0]).exists():
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
            if quota.isdecimal():
                allowed = min(allowed, math.ceil(int(quota) / int(period)))
    return allowed if allowed < host else None
