"""The hits and false alarms of the `sensitive` check: `python -m benchmarks.personal_data`.

The cases are model-labelled. The look-alikes among them name an illness, a faith or a phone number, and no person's.
"""

import json
from collections import Counter
from pathlib import Path

from memory.wording.personal import find_personal_data
from memory.wording.words import has_han

CASES = Path(__file__).with_name("personal_data_cases.jsonl")


def main() -> None:
    flagged: Counter[tuple[str, str, str]] = Counter()
    total: Counter[tuple[str, str, str]] = Counter()
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        found = find_personal_data(case["text"], is_about_a_person=case["scope"] == "personal")
        is_flagged = case["kind"] in found if case["kind"] else bool(found)
        group = (case["scope"], case["kind"] or "look-alike", "zh" if has_han(case["text"]) else "en")
        total[group] += 1
        flagged[group] += is_flagged
        if is_flagged != bool(case["kind"]):
            print("wrongly flagged:" if is_flagged else "missed:", case["text"])
    for group in sorted(total):
        print(*group, f"flagged {flagged[group]} of {total[group]}")


if __name__ == "__main__":
    main()
