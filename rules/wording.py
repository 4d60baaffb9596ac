"""Fits numbers and names into sentences."""

from collections.abc import Sequence


def counted(number: int, one: str, many: str = "") -> str:
    """“1 square” or “2 squares”. `many` is for an irregular plural."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def shortened(names: Sequence[str], most: int) -> list[str]:
    """At most that many items, the last of which may be a count such as “5 more”."""
    if len(names) <= most:
        return list(names)
    return [*names[: most - 1], f"{len(names) - most + 1} more"]


def joined_with_and(names: Sequence[str]) -> str:
    """“A, B and C”."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def uncapitalized(title: str) -> str:
    """“Fog of war” has its capital only for coming first. “Fast Rules” is a proper name."""
    return title.lower() if title[1:].islower() else title


def mid_sentence(name: str) -> str:
    """“The east road” has its capital only for coming first. “The Bridge” is a proper name."""
    article, _, rest = name.partition(" ")
    is_description = article in ("The", "A", "An") and rest[:1].islower()
    return f"{article.lower()} {rest}" if is_description else name
