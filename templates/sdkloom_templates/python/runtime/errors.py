"""What a call can raise. No message holds a credential, a URL or a body."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import httpx2


class SdkError(Exception):
    """The base of every error here."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would call the constructor with the message alone.
        return Exception.__new__, (type(self), *self.args), self.__dict__


class ArgumentError(SdkError, ValueError):
    """The call was refused before anything was sent."""


class TransportError(SdkError):
    """No whole reply arrived."""

    def __init__(self, operation: str, *, timed_out: bool) -> None:
        super().__init__(f"{operation}: {'timed out' if timed_out else 'the connection failed'}")
        self.operation = operation
        self.timed_out = timed_out


class DecodeError(SdkError, ValueError):
    """A value does not fit its schema. `path` says where, such as `$.tasks[0].id`."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path}: {problem}")
        self.path = path


class ApiError(SdkError):
    """The server answered outside 2xx.

    `data` is the body as the type that the spec gives this status, or None if it does not fit.
    """

    def __init__(self, operation: str, response: "httpx2.Response", data: object = None) -> None:
        super().__init__(f"{operation}: HTTP {response.status_code}")
        self.operation = operation
        self.status = response.status_code
        self.headers = response.headers
        self.body = response.content
        self.data = data


class BadRequestError(ApiError):
    """400."""


class UnauthorizedError(ApiError):
    """401."""


class ForbiddenError(ApiError):
    """403."""


class NotFoundError(ApiError):
    """404."""


class ConflictError(ApiError):
    """409."""


class GoneError(ApiError):
    """410."""


class UnprocessableError(ApiError):
    """422."""


class RateLimitError(ApiError):
    """429."""


class ServerError(ApiError):
    """500 and above."""


_BY_STATUS = {
    400: BadRequestError,
    401: UnauthorizedError,
    403: ForbiddenError,
    404: NotFoundError,
    409: ConflictError,
    410: GoneError,
    422: UnprocessableError,
    429: RateLimitError,
}


def error_class(status: int) -> type[ApiError]:
    return ServerError if status >= 500 else _BY_STATUS.get(status, ApiError)
