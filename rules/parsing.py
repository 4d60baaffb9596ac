"""Turns plain JSON values into checked ones, with errors that a GM can act on."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec

from rules.errors import Malformed

T = TypeVar("T")

MAX_NAME = 80
Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME, pattern=r"\A(?=.*\S)[^\x00-\x1f\x7f]*\Z")]
OptionalText = Annotated[str, msgspec.Meta(max_length=MAX_NAME, pattern=r"\A[^\x00-\x1f\x7f]*\Z")]

_PLAIN_WORDS = (
    (r"Expected `int` <= (\S+)", r"must be at most \1"),
    (r"Expected `int` >= (\S+)", r"must be at least \1"),
    (r"Expected `int( \| null)?`, got .*", "must be a whole number"),
    (r"Expected `bool`, got .*", "must be true or false"),
    (r"Expected `str` of length <= (\d+)", r"must be at most \1 characters long"),
    (r"Expected `str` matching regex .*", "must be one line of text, and not blank"),
    (r"Expected `array` of length <= (\d+)", r"may hold at most \1"),
    (r"Expected `array` of length >= (\d+)", r"must hold at least \1"),
    (r"Object missing required field (.*)", r"needs \1"),
    (r"Object contains unknown field (.*)", r"has no field \1"),
    (r"Invalid (?:enum )?value (.*)", r"cannot be \1"),
    (r"Expected (.*), got (.*)", r"must be \1, not \2"),
    (r"Expected (.*)", r"must be \1"),
)


def parse(raw: Any, shape: type[T], subject: str) -> T:
    """`raw` as a `shape`. `subject` says in an error what was being read."""
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        raise Malformed("invalid", _in_plain_words(str(error), subject)) from None


def check_writable(raw: Any, subject: str) -> None:
    """JSON can hold what could never be stored or quoted back, such as half of an emoji."""
    try:
        json.dumps(raw, ensure_ascii=False, default=str).encode()
    except UnicodeEncodeError:
        raise Malformed("invalid", f"{subject} holds text that is not valid Unicode.") from None


def to_plain(value: object) -> Any:
    """The value as JSON would give it back: dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _in_plain_words(error: str, subject: str) -> str:
    problem, _, path = error.partition(" - at `")
    for pattern, words in _PLAIN_WORDS:
        if match := re.fullmatch(pattern, problem, re.DOTALL):
            problem = match.expand(words)
            break
    place = re.sub(r"[`$]\.?", "", path)
    return f"{subject}: {place} {problem[:200]}." if place else f"{subject} {problem[:200]}."
