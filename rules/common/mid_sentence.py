"""Fits a name into the middle of a sentence."""


def mid_sentence(name: str) -> str:
    """“The east road” has its capital only for coming first. “The Bridge” is a proper name."""
    article, _, rest = name.partition(" ")
    is_description = article in ("The", "A", "An") and rest[:1].islower()
    return f"{article.lower()} {rest}" if is_description else name
