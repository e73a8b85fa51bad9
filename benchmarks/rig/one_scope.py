"""One project that is full of served claims, each with its evidence and its entry in the index."""

import pgvector
from django.db import connection
from django.db.models import F
from django.utils import timezone

from benchmarks.rig import corpus
from benchmarks.rig.bulk import ON_POSTGRES, id_of, insert, loading
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, bootstrap, create_account
from memory.core.digests import fingerprint
from memory.models import Citation, Claim, Evidence, IndexEntry, Role, Scope, Shelf
from memory.scopes.tree import create_scope
from memory.search.terms import extract_words, hash_term

ORG, SCOPE = "org:acme", "project:acme/web"


def seed(size: int) -> str:
    """The token of an agent that may propose and recall there."""
    admin = bootstrap().account
    _org, scope = (create_scope(key, actor=admin) for key in (ORG, SCOPE))
    agent = create_account(NewAccount(name="scout", kind="agent", org=ORG), actor=admin)
    for role in (Role.PROPOSER, Role.READER):
        grant_role(Grant(account="scout", role=role, scope=SCOPE), actor=admin)

    now = timezone.now()
    kinds = {"type": "fact", "grade": "deterministic", "authority": "agent", "provider": "producer"}
    claim = Claim(scope=scope, writer=agent.account, confidence=0.95, valid_from=now, proposed_at=now, **kinds)
    evidence = Evidence(scope=scope, kind="conversation", origin="user")
    with loading(Claim, Evidence, Citation, IndexEntry):
        _stage(size, scope)
        insert(claim, "staged", id=id_of("claim"), text="text", fingerprint="fingerprint")
        insert(evidence, "staged", id=id_of("evidence"), text="text", source_id="'chat-' || n")
        insert(Citation(start=0), "staged", claim_id=id_of("claim"), evidence_id=id_of("evidence"), end="bytes")
        entry = IndexEntry(shelf=Shelf.CLAIMS, scope=scope)
        insert(entry, "staged ORDER BY n", item_id=id_of("claim"), terms="terms", vector="vector")
        Scope.objects.filter(pk=scope.pk).update(revision=F("revision") + size)
    return agent.token


def _stage(size: int, scope: Scope) -> None:
    vector_field = IndexEntry._meta.get_field("vector")
    rows = (
        (number, text, len(text.encode()), fingerprint(text), _terms(text, scope), vector)
        for number, (text, vector) in enumerate(zip(*corpus.memories(size), strict=True))
    )
    columns = f"n int, text text, bytes int, fingerprint text, terms text, vector {vector_field.db_type(connection)}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE staged ({columns})")
        if not ON_POSTGRES:
            cursor.executemany("INSERT INTO staged VALUES (%s, %s, %s, %s, %s, %s)", rows)
            return
        with cursor.copy("COPY staged FROM STDIN (FORMAT BINARY)") as copy:
            copy.set_types(["int4", "text", "int4", "text", "text", "bytea"])
            for *plain, vector in rows:
                copy.write_row([*plain, pgvector.Vector(vector).to_binary()])


def _terms(text: str, scope: Scope) -> str:
    return " ".join(hash_term(word, scope.pk) for word in extract_words(text))
