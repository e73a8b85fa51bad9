"""What every MCP handler shares: the caller's token, its default scope, and refusals in the SDK's terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.db import InterfaceError, OperationalError, connections
from mcp.server.context import ServerRequestContext
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp.types import INVALID_PARAMS
from pydantic import Field

from memory.access import Access, Right
from memory.core.errors import InvalidError, RefusalError
from memory.models import Account, Scope, Token

MAX_SCOPES_LISTED = 50

# Models read these descriptions and messages, so nothing in this package is translated.
ScopeKey = Annotated[str | None, Field(description="Such as project:acme/web. Needless if you have one project.")]
UserKey = Annotated[str | None, Field(description="A person's scope to read as well, such as user:acme/ana.")]
Task = Annotated[str | None, Field(description="An id for the job at hand; the same in every call of that job.")]


def make_protocol_error(message: str) -> Exception:
    """For resources and prompts, which have no error result as a tool has."""
    return MCPError(INVALID_PARAMS, message)


@contextmanager
def handle_call(
    context: Context | ServerRequestContext[Any, Any], make_error: Callable[[str], Exception] = ToolError
) -> Iterator[Token]:
    """Yields the caller's token. Handlers run on the SDK's threads, so this also closes their database connections."""
    request: Any = (context.request_context if isinstance(context, Context) else context).request
    try:
        yield request.auth
    except RefusalError as refusal:
        raise make_error(str(refusal)) from None
    except (OperationalError, InterfaceError):
        raise make_error("The database cannot be reached. Try again soon.") from None
    finally:
        connections.close_all()


def list_default_scopes(account: Account, right: Right) -> list[str]:
    """The person whom a delegate acts for, or else the account's projects, or else the personal scopes that it owns."""
    if account.acting_for:
        return [account.acting_for.key]
    scopes = Access(account).scopes(right).order_by("key").values_list("key", flat=True)
    projects = list(scopes.filter(kind=Scope.Kind.PROJECT)[:MAX_SCOPES_LISTED])
    return projects or list(scopes.filter(owner=account)[:MAX_SCOPES_LISTED])


def choose_scope(named: str | None, account: Account, right: Right) -> str:
    """The scope that the call names, or the only default one."""
    keys = [named] if named else list_default_scopes(account, right)
    if len(keys) != 1:
        raise InvalidError("scope", f"Name one. Your projects: {', '.join(keys) or 'none'}.")
    return keys[0]
