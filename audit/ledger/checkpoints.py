"""A signed statement of where the chain ended. Kept elsewhere, it shows a cut tail or a rewrite."""

import hashlib
import json
from typing import Annotated, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field, StringConstraints

from audit.ledger.sealing import encode_canonically, get_head, seal_waiting
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Label

LARGEST_FILE = 10_000

Hex = Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{64}){1,2}$")]


class Checkpoint(Input):
    format: Literal["harocue-checkpoint/1"]
    signed_at: Label
    size: int | None = Field(description="How many events were sealed. Null for an auditor of less than `global`.")
    head: Hex
    public_key: Hex
    signature: Hex

    def as_file(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def get_public_key() -> str:
    return _load_private_key().public_key().public_bytes_raw().hex()


def make_checkpoint(*, with_size: bool = True) -> Checkpoint:
    seal_waiting(thorough=True)
    head = get_head()
    signed = {
        "format": "harocue-checkpoint/1",
        "signed_at": timezone.now().isoformat(timespec="seconds"),
        "size": head.size if with_size else None,
        "head": head.hash,
        "public_key": get_public_key(),
    }
    return Checkpoint.model_validate(signed | {"signature": _load_private_key().sign(encode_canonically(signed)).hex()})


def read_checkpoint(saved: bytes | str) -> Checkpoint:
    try:
        checkpoint = Checkpoint.model_validate(json.loads(saved[:LARGEST_FILE]))
    except (ValueError, RecursionError):
        raise InvalidError("checkpoint", _("The file is damaged, or is not a checkpoint.")) from None
    return verify_signature(checkpoint)


def verify_signature(checkpoint: Checkpoint) -> Checkpoint:
    """Only this installation's key counts: anyone could sign with the one that a file names."""
    if checkpoint.public_key != get_public_key():
        raise InvalidError("checkpoint", _("The checkpoint is damaged, or was signed with another installation's key."))
    signed = encode_canonically(checkpoint.model_dump(exclude={"signature"}))
    try:
        _load_private_key().public_key().verify(bytes.fromhex(checkpoint.signature), signed)
    except InvalidSignature:
        raise InvalidError("checkpoint", _("The checkpoint was changed after it was signed.")) from None
    return checkpoint


def _load_private_key() -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(settings.HAROCUE_LEDGER_KEY.encode()).digest())
