"""Errors as RFC 9457 problem JSON."""

from http import HTTPStatus

from django.http import HttpResponse

from memory.api.base import Output
from memory.core.errors import RateLimitedError, RefusalError


class Problem(Output):
    type: str = "about:blank"
    title: str
    status: int
    detail: str

    @classmethod
    def of(cls, status: int, detail: str) -> "Problem":
        return cls(title=HTTPStatus(status).phrase, status=status, detail=detail)


def make_problem_response(refusal: RefusalError) -> HttpResponse:
    # The detail may name a field that the caller made up, lone surrogates and all.
    problem = Problem.of(refusal.status, str(refusal).encode(errors="replace").decode())
    response = HttpResponse(problem.model_dump_json(), "application/problem+json", refusal.status)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, RateLimitedError):
        response["Retry-After"] = refusal.retry_after
    return response
