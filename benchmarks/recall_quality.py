"""Prints how often recall puts a relevant memory in its first ten, with the real embedder and a scratch database.

    python benchmarks/recall_quality.py [FOLDER]

Each JSON Lines file in the folder is one scope: rows of `id` and `memory`, then rows of `question`, `kind` and
`relevant_ids`.
"""

import json
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import django
from django.core.management import call_command
from django.utils import timezone

TOP = 10


def measure(path: Path) -> Iterator[tuple[str, bool, bool]]:
    """For each question: its kind, whether the nearest vectors hold an answer, and whether recall does."""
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
        index.shelve(claim.pk, Shelf.CLAIMS, scope.pk, index.vector_of(claim.text), claim.text)
    scope.revision = len(claims)
    for row in (row for row in rows if "question" in row):
        relevant = [claims[each] for each in row["relevant_ids"]]
        nearest = index.nearest(Claim.objects.all(), Shelf.CLAIMS, [scope], index.vector_of(row["question"]), TOP)
        recalled = search_claims(Claim.objects.all(), [scope], row["question"], TOP)
        yield row["kind"], any(hit.item in relevant for hit in nearest), any(hit.item in relevant for hit in recalled)


def report(folder: Path) -> None:
    by_scope, by_kind = defaultdict(list), defaultdict(list)
    for path in sorted(folder.glob("*.jsonl")):
        for kind, *hits in measure(path):
            by_scope[path.stem].append(hits)
            by_kind[kind].append(hits)
    everything = [hits for group in by_scope.values() for hits in group]
    print(f"{'hit@10':16}{'questions':>10}{'vectors':>10}{'recall':>10}")
    for name, group in [*by_scope.items(), *sorted(by_kind.items()), ("all", everything)]:
        print(f"{name:16}{len(group):10}" + "".join(f"{mean(column):10.3f}" for column in zip(*group, strict=True)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="harocue_site.settings", HAROCUE_DATA_DIR=scratch, DATABASE_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        report(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("recall_cases"))
