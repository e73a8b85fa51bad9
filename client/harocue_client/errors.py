"""What the client raises. A rejected candidate is a verdict, not an error."""


class HaroCueError(Exception):
    """The base of the client's errors. Raised itself for a missing setting or an answer that is not HaroCue's."""


class RefusedError(HaroCueError):
    """The server refused the request, and the same request would be refused again."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.detail} (HTTP {self.status})"


class UnavailableError(HaroCueError):
    """The server could not be reached, failed or was too busy, and the retries ran out."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
