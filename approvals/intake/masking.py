"""Taking credentials out of a proposal before any of it is stored."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from approvals.intake.proposals import Proposal, ReportedEvidence
from memory.core.inputs import Input, map_strings
from memory.wording.echoes import holds_only_defaults, mask_for_texts
from memory.wording.secrets import MASK, find_secrets

Fields = TypeVar("Fields", bound=Input)

# Each with the length of its column, which a mask that is longer than its secret could pass.
LABELS = {"subject": 200, "key": 200, "pipeline": 200, "task": 200, "source_id": 200, "speaker": 200, "domain": 300}
FREE_TEXT = {"text", "quote", "entities", "mechanism", "metadata", *LABELS}


def mask_proposal(proposal: Proposal) -> tuple[Proposal, bool]:
    """The proposal without its secrets, and whether its text, its key or a quote held one."""
    mask = _mask_for(proposal, *proposal.evidence)
    quotes = [piece.quote or (piece.text if isinstance(piece, ReportedEvidence) else "") for piece in proposal.evidence]
    quotes = [quote for quote in quotes if not holds_only_defaults(quote, mask)]
    held_secret = any(mask(text) != text for text in (proposal.text, proposal.key or "", *quotes))
    clean = _apply(mask, proposal)
    clean.evidence = [_apply(mask, piece) for piece in proposal.evidence]
    clean.entities = [name[:200] for name in clean.entities]
    clean.metadata = _mask_named_secrets(clean.metadata)
    return clean, held_secret


def mask_fields(fields: Fields) -> Fields:
    return _apply(_mask_for(fields), fields)


def mask_metadata(metadata: dict[str, Any]) -> Any:
    return _mask_named_secrets(map_strings(metadata, mask_for_texts(_walk_strings(metadata))))


def _mask_for(*parts: Input) -> Callable[[str], str]:
    return mask_for_texts(_walk_strings([part.model_dump(include=FREE_TEXT) for part in parts]))


def _apply(mask: Callable[[str], str], fields: Fields) -> Fields:
    values = {name: map_strings(value, mask) for name, value in fields.model_dump(include=FREE_TEXT).items()}
    fitted = {name: values[name][:length] for name, length in LABELS.items() if values.get(name)}
    return fields.model_copy(update=values | fitted)


def _walk_strings(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list():
            for item in value:
                yield from _walk_strings(item)
        case dict():
            yield from _walk_strings([*value, *value.values()])


def _mask_named_secrets(value: Any, name: str = "") -> Any:
    """In `{"password": "…"}` only the key says that the value is a secret."""
    match value:
        case str() | int() if find_secrets(f'{name} = "{value}"') and MASK not in str(value):
            return MASK
        case list():
            return [_mask_named_secrets(item, name) for item in value]
        case dict():
            return {key: _mask_named_secrets(item, key) for key, item in value.items()}
    return value
