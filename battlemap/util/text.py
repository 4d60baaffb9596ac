"""Numbers read from requests, and short ids made from values."""

from hashlib import sha256


def whole_number(text: str) -> int | None:
    """None unless it is digits, and few enough for a database's integer."""
    return int(text) if text.isdecimal() and len(text) < 10 else None


def fingerprint(value: object) -> str:
    """Equal for values that print alike, in every process, and safe in an id or an address."""
    return sha256(ascii(value).encode()).hexdigest()[:16]
