"""Refusals. Each has a stable code, and a message that tells the caller what to do."""


class Refusal(Exception):
    code: str

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class Invalid(Refusal):
    code = "invalid"

    def __init__(self, field: str, detail: str, reason: str = "invalid") -> None:
        super().__init__(detail)
        self.field = field
        self.reason = reason
        self.faults = {field: detail}


class InvalidFields(Invalid):
    """What is wrong with each of several fields."""

    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__(*next(iter(faults.items())))
        self.faults = faults


class NotAuthenticated(Refusal):
    code = "not_authenticated"


class InvalidToken(NotAuthenticated):
    """A token was sent, and it does not work."""


class InvalidCredentials(Refusal):
    code = "invalid_credentials"


class Forbidden(Refusal):
    code = "forbidden"


class Suspended(Refusal):
    code = "suspended"


class NotFound(Refusal):
    code = "not_found"


class RateLimited(Refusal):
    code = "rate_limited"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
