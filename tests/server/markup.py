"""Reads HTML as a browser would, so that tests need not match its exact text."""

from functools import lru_cache
from html.parser import HTMLParser


class Markup:
    def __init__(self, html):
        parsed = _parsed(html)
        self.elements = [(tag, dict(attrs)) for tag, attrs in parsed.elements]
        self.text = "".join(parsed.texts)

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.elements if attribute in attrs]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements, self.texts = [], []

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, attrs))

    def handle_data(self, data):
        self.texts.append(data)


@lru_cache(maxsize=128)
def _parsed(html):
    """Most screens are sent the same."""
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return parser
