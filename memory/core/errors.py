"""The ways in which a request is refused. Pages and the API both turn them into answers."""

from http import HTTPStatus

from django.utils.translation import gettext as _


class RefusalError(Exception):
    status: HTTPStatus

    def __init__(self, message: str = "", *, field: str = "") -> None:
        """Programs read "field: message". A page shows the message beside that field."""
        super().__init__(f"{field}: {message}" if field else message)
        self.field = field
        self.message = message


class UnauthenticatedError(RefusalError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusalError):
    """What is missing and what is hidden get the same words."""

    status = HTTPStatus.NOT_FOUND

    def __init__(self, field: str = "") -> None:
        super().__init__(_("This does not exist, or your roles do not let you see it."), field=field)


class StaleError(RefusalError):
    status = HTTPStatus.CONFLICT


class InvalidError(RefusalError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message, field=field)


class RateLimitedError(RefusalError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class MalformedError(RefusalError):
    status = HTTPStatus.BAD_REQUEST


class WrongMethodError(RefusalError):
    status = HTTPStatus.METHOD_NOT_ALLOWED


class TooLargeError(RefusalError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class FaultError(RefusalError):
    status = HTTPStatus.INTERNAL_SERVER_ERROR


class UnavailableError(RefusalError):
    status = HTTPStatus.SERVICE_UNAVAILABLE
