"""The client for an OpenAI-compatible server. All text that goes to an LLM goes through `ask`."""

from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from memory.models import Scope
from memory.scopes.policy import get_policy
from memory.wording.secrets import mask_secrets

if TYPE_CHECKING:
    from openai import OpenAI

Answer = TypeVar("Answer", bound=BaseModel)


class Failure(StrEnum):
    NOT_ALLOWED = "not_allowed"
    TIMEOUT = "timeout"
    RATE_LIMITED = "rate_limited"
    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    NONSENSE = "nonsense"

    @property
    def label(self) -> str:
        return str(FAILURE_LABELS[self])


FAILURE_LABELS = {
    Failure.NOT_ALLOWED: _("No LLM is set up, or the scope's policy does not allow one."),
    Failure.TIMEOUT: _("The LLM did not answer in time."),
    Failure.RATE_LIMITED: _("The LLM's server said that it is getting too many requests."),
    Failure.UNREACHABLE: _("The LLM's server could not be reached, or had a fault."),
    Failure.REFUSED: _("The LLM's server refused the request. Check the model's name and the key."),
    Failure.NONSENSE: _("The LLM's answer was not in the form that was asked for."),
}


class LlmError(Exception):
    """The call gave no usable answer. It holds a code only, since a server's error may repeat the text."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.value)
        self.failure = failure


def is_configured() -> bool:
    return bool(settings.HAROCUE_LLM_URL)


def is_allowed(scope: Scope) -> bool:
    """Whether a server is set up and an admin has allowed this scope's text to be sent to it."""
    return is_configured() and get_policy(scope).send_to_llm


def ask(scope: Scope, instructions: str, text: str, answer_type: type[Answer]) -> Answer:
    """Sends the scope's text, with its secrets masked, and returns the parsed answer. It tries once."""
    # Importing the package takes about a second, which a site without an LLM need not pay.
    import openai

    if connection.in_atomic_block:
        raise RuntimeError("No model may run inside a transaction.")
    if not is_allowed(scope):
        raise LlmError(Failure.NOT_ALLOWED)
    client = _make_client(settings.HAROCUE_LLM_URL, settings.HAROCUE_LLM_KEY)
    try:
        completion = client.chat.completions.parse(
            model=settings.HAROCUE_LLM_MODEL,
            messages=[{"role": "system", "content": instructions}, {"role": "user", "content": mask_secrets(text)}],
            response_format=answer_type,
            timeout=settings.HAROCUE_LLM_TIMEOUT,
        )
        answer = completion.choices[0].message.parsed
    except openai.APITimeoutError:
        raise LlmError(Failure.TIMEOUT) from None
    except openai.RateLimitError:
        raise LlmError(Failure.RATE_LIMITED) from None
    except (openai.APIConnectionError, openai.InternalServerError):
        raise LlmError(Failure.UNREACHABLE) from None
    except openai.APIStatusError:
        raise LlmError(Failure.REFUSED) from None
    except (openai.OpenAIError, ValueError, TypeError, LookupError, AttributeError):
        # The package does not check a reply's shape, so one that is no completion fails in any of these ways.
        raise LlmError(Failure.NONSENSE) from None
    if answer is None:
        raise LlmError(Failure.NONSENSE)
    return answer


@cache
def _make_client(url: str, key: str) -> "OpenAI":
    from openai import OpenAI

    # Without a key the package would send OPENAI_API_KEY, which was not meant for this server.
    return OpenAI(base_url=url, api_key=key or "none", max_retries=0)
