"""Keyed digests that a row keeps of its own columns, so that the ledger's verification finds a direct edit."""

from datetime import UTC, datetime
from typing import Any

from django.db import models

from memory.core.digests import digest


class SignatureField(models.CharField[str, str]):
    """Signs the columns in `covers` when the row is inserted, by `save` or by `bulk_create`."""

    def __init__(self, *, covers: list[str]) -> None:
        self.covers = covers
        super().__init__(max_length=64, default="", editable=False)

    def deconstruct(self) -> tuple[str, str, list[Any], dict[str, Any]]:
        name, path, _args, _kwargs = super().deconstruct()
        return name, path, [], {"covers": self.covers}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        if add:
            setattr(model_instance, self.attname, self.sign(model_instance))
        return str(getattr(model_instance, self.attname))

    def sign(self, row: models.Model) -> str:
        values = (getattr(row, name) for name in self.covers)
        in_utc = (value.astimezone(UTC) if isinstance(value, datetime) else value for value in values)
        return digest(row._meta.label_lower, self.attname, row.pk, *in_utc)


def compute_signature(row: models.Model, name: str = "signature") -> str:
    field = row._meta.get_field(name)
    if not isinstance(field, SignatureField):
        raise TypeError(f"{name} is no signature.")
    return field.sign(row)


def matches_signature(row: models.Model, name: str = "signature") -> bool:
    return bool(getattr(row, name) == compute_signature(row, name))
