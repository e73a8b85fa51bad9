"""Entries between the upload and intake. Encrypted, they leave no secret in a backup or the database's log."""

from base64 import urlsafe_b64encode
from dataclasses import asdict, dataclass

from cryptography.fernet import Fernet
from pydantic import TypeAdapter

from approvals.imports.readers.records import BadRow, Place
from approvals.intake.proposals import Proposal
from approvals.models import Import, ImportBatch, ImportEntry
from memory.core.digests import digest

BATCH_SIZE = 50


@dataclass(frozen=True)
class Staged:
    position: int
    place: Place
    proposal: Proposal
    # Where it will lie once intake has made any move, and that scope's epoch at the upload.
    destination: str
    epoch: int


_stored = TypeAdapter(list[Staged])


def seal(job: Import, entries: list[Staged]) -> ImportBatch:
    return ImportBatch(job=job, sealed=make_cipher().encrypt(_stored.dump_json(entries, exclude_defaults=True)))


def unseal(batch: ImportBatch) -> list[Staged]:
    return _stored.validate_json(make_cipher().decrypt(bytes(batch.sealed)))


def build_bad_row(job: Import, position: int, row: BadRow) -> ImportEntry:
    return ImportEntry(job=job, position=position, place=row.place, problem=asdict(row.problem))


def make_cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(bytes.fromhex(digest("import batches"))))
