"""What the benchmarks on real processes share: data, installations and yardsticks."""

import platformdirs

# For what takes minutes to make and is the same in every run.
CACHE = platformdirs.user_cache_path("harocue") / "bench"
