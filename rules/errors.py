"""The three ways in which the rules say no."""


class Refusal(Exception):
    """A command or file was turned down, and nothing changed.

    `code` is for programs, `message` for people, and `brief` fits beside a pointer.
    """

    def __init__(self, code: str, message: str, *, brief: str = "", **details: int) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.brief = brief or message
        self.details = details


class Malformed(Refusal):
    """It makes no sense in any battle, or names something that is not there."""


class Forbidden(Refusal):
    """Somebody else could do it, but not the one asking."""


class Illegal(Refusal):
    """It is against the rules as the battle stands."""
