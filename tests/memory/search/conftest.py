import pytest
from django.db import transaction
from django.utils import timezone

from memory.models import Account, Claim, Mark, Scope, Shelf
from memory.scopes.tree import raise_revision
from memory.search import index
from memory.search.ranking import search_claims


class Store:
    """Claims put straight into a scope, past the gates."""

    def __init__(self, name):
        self.scope = Scope.objects.create(key=f"user:acme/{name}", kind=Scope.Kind.USER)
        self.writer = Account.objects.create(name=name)

    def add(self, *texts, reads_as=None, quarantined=False):
        """With `reads_as`, their vectors are that text's, so only keywords can tell them apart."""
        vectors, now = [index.embed_text(reads_as or text) for text in texts], timezone.now()
        fields = {"scope": self.scope, "writer": self.writer, "confidence": 1, "valid_from": now, "proposed_at": now}
        with transaction.atomic():
            claims = Claim.objects.bulk_create(Claim(text=text, **fields) for text in texts)
            for claim, vector in zip(claims, vectors, strict=True):
                index.add_entry(claim.pk, Shelf.CLAIMS, self.scope.pk, vector, claim.text)
            if quarantined:
                Mark.objects.bulk_create(Mark(claim=claim, kind=Mark.Kind.QUARANTINED) for claim in claims)
            raise_revision(self.scope.pk)
        self.scope.refresh_from_db()
        return claims

    def add_filler(self, count=80):
        self.add(*(f"Shelf{number} holds crate{number}." for number in range(count)))

    def search(self, query, limit=10, also=()):
        scopes = [self.scope, *(other.scope for other in also)]
        return search_claims(Claim.objects.served(), scopes, query, limit)

    def texts(self, query, limit=10, also=()):
        return [hit.item.text for hit in self.search(query, limit, also)]

    def nearest(self, text, count=10, floor=-1):
        vector = index.embed_text(text)
        hits = index.find_nearest(Claim.objects.served(), Shelf.CLAIMS, [self.scope], vector, count, floor)
        return [hit.item.text for hit in hits]


@pytest.fixture
def store(db):
    return Store("ana")


@pytest.fixture
def other_store(db):
    return Store("bo")
