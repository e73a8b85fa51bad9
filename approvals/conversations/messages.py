"""Messages as chat SDKs dump them. A part that cannot be used is dropped, and never costs the rest."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from approvals.intake.proposals import Metadata
from approvals.models import Turn
from memory.core.inputs import UNSTORABLE, Input, Key, Label, Moment

MOST_MESSAGES = 2_000
ROLES = {
    name: role
    for role, names in {
        Turn.Role.USER: ("user", "human"),
        Turn.Role.ASSISTANT: ("assistant", "ai", "model", "agent", "bot", "chatbot"),
        Turn.Role.SYSTEM: ("system", "developer"),
        Turn.Role.TOOL: ("tool", "function", "function_call", "function_call_output"),
    }.items()
    for name in names
}
TEXT_PARTS = ("text", "input_text", "output_text")


class ChatMessage(Input):
    model_config = ConfigDict(extra="ignore")

    role: Turn.Role = Field(description="`developer` is taken as `system`.")
    content: str = Field("", description="Text, or a list of parts, of which the text parts are used.")
    name: Label | None = Field(None, description="The speaker, where several people take part.")
    at: Moment | None = Field(None, description="When it was said.")
    has_attachment: SkipJsonSchema[bool] = False

    @model_validator(mode="before")
    @classmethod
    def _flatten(cls, sent: Any) -> Any:
        if isinstance(sent, str):
            sent = {"role": "user", "content": sent}
        if not isinstance(sent, dict):
            return sent
        content = sent.get("content") or sent.get("parts") or []
        texts = [_extract_text(part) for part in (content if isinstance(content, list) else [content])]
        name = sent.get("name")
        return {
            "role": ROLES.get(str(sent.get("role") or sent.get("type")).lower(), Turn.Role.OTHER),
            "content": UNSTORABLE.sub("", "\n".join(filter(None, texts))),
            "name": UNSTORABLE.sub("", name).strip()[:200] if isinstance(name, str) else None,
            "at": sent.get("at"),
            "has_attachment": None in texts,
        }


def _extract_text(part: Any) -> str | None:
    """None for an image, a file or a tool's result, which some SDKs send under the user's role."""
    match part:
        case str():
            return part
        case {"text": str(text)} if part.get("type", "text") in TEXT_PARTS:
            return text
    return None


def _as_list(messages: Any) -> Any:
    return [messages] if isinstance(messages, str | dict) else messages


def _keep_known_roles(messages: list[ChatMessage]) -> list[ChatMessage]:
    if all(message.role == Turn.Role.OTHER for message in messages):
        raise ValueError(_("No message has a known role. Use user, assistant, system or tool."))
    return messages


Messages = Annotated[
    list[ChatMessage],
    Field(min_length=1, max_length=MOST_MESSAGES),
    BeforeValidator(_as_list),
    AfterValidator(_keep_known_roles),
]


class MessageBatch(Input):
    """The messages of one call: a whole history, its last few messages, or only the new ones."""

    scope: Key
    messages: Messages
    task: Label | None = Field(None, description="Names the chat. Calls with the same task make one conversation.")
    pipeline: Label | None = None
    infer: bool = Field(default=True, description="If false, each message is proposed as it is.")
    metadata: Metadata = Field({}, description="Put on each candidate.")
    valid_until: Moment | None = Field(None, description="Put on each candidate.")
