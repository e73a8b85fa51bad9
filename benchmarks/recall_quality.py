"""Prints how often recall puts a relevant memory in its first ten, with the real embedder and a scratch database.

    python benchmarks/recall_quality.py [FOLDER]

Each JSON Lines file in the folder is one scope: rows of `id` and `memory`, then rows of `question`, `kind` and
`relevant_ids`. It also prints what each `min_relevance` keeps of the answers, and of recalls for unrelated queries.
"""

import json
import os
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import django
from django.core.management import call_command
from django.utils import timezone

TOP = 10
CASES = Path(__file__).with_name("recall_cases")
FLOORS = (0.2, 0.3, 0.4, 0.5)


@dataclass(frozen=True)
class Answer:
    scope: str
    kind: str
    is_among_nearest: bool
    relevance: float | None  # of the best relevant memory that recall returned


def measure(path: Path) -> tuple[list[Answer], list[float]]:
    """Each question's answer, and the best relevance for each unrelated query."""
    from memory.models import Account, Claim, Scope, Shelf
    from memory.search import index
    from memory.search.ranking import search_claims

    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    scope = Scope.objects.create(key=f"user:bench/{path.stem}", kind=Scope.Kind.USER)
    writer, now = Account.objects.create(name=path.stem), timezone.now()
    claims = {}
    for row in (row for row in rows if "memory" in row):
        claims[row["id"]] = claim = Claim.objects.create(
            scope=scope, text=row["memory"], writer=writer, confidence=1, valid_from=now, proposed_at=now
        )
        index.add_entry(claim.pk, Shelf.CLAIMS, scope.pk, index.embed_text(claim.text), claim.text)
    scope.revision = len(claims)

    answers = []
    for row in (row for row in rows if "question" in row):
        relevant = [claims[each] for each in row["relevant_ids"]]
        nearest = index.find_nearest(Claim.objects.all(), Shelf.CLAIMS, [scope], index.embed_text(row["question"]), TOP)
        recalled = search_claims(Claim.objects.all(), [scope], row["question"], TOP)
        relevance = next((hit.relevance for hit in recalled if hit.item in relevant), None)
        answers.append(Answer(path.stem, row["kind"], any(hit.item in relevant for hit in nearest), relevance))
    unrelated = (CASES / "unrelated.txt").read_text(encoding="utf-8").splitlines()
    return answers, [search_claims(Claim.objects.all(), [scope], query, 1)[0].relevance for query in unrelated]


def report(folder: Path) -> None:
    measured = [measure(path) for path in sorted(folder.glob("*.jsonl"))]
    answers = [answer for of_scope, _unrelated in measured for answer in of_scope]
    unrelated = [relevance for _answers, of_scope in measured for relevance in of_scope]
    by_scope, by_kind = defaultdict(list), defaultdict(list)
    for answer in answers:
        by_scope[answer.scope].append(answer)
        by_kind[answer.kind].append(answer)

    print(f"{'hit@10':16}{'questions':>10}{'vectors':>10}{'recall':>10}")
    for name, group in [*by_scope.items(), *sorted(by_kind.items()), ("all", answers)]:
        nearest = mean(each.is_among_nearest for each in group)
        recalled = mean(each.relevance is not None for each in group)
        print(f"{name:16}{len(group):10}{nearest:10.3f}{recalled:10.3f}")

    found = [answer.relevance for answer in answers if answer.relevance is not None]
    print(f"\n{'min_relevance':16}{'answers kept':>14}{'unrelated emptied':>20}")
    for floor in FLOORS:
        kept, emptied = mean(each >= floor for each in found), mean(each < floor for each in unrelated)
        print(f"{floor:<16}{kept:14.3f}{emptied:20.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="harocue_site.settings", HAROCUE_DATA_DIR=scratch, DATABASE_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        report(Path(sys.argv[1]) if sys.argv[1:] else CASES)
