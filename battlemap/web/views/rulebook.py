"""The rules page, rendered from the same text as docs/rules/."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from rules.catalogue import RULE_SETS

CHAPTERS = {
    "grid": "The grid",
    **{rules.id: rules.title for rules in RULE_SETS.values()},
    "house-rules": "House rules",
    "scenarios": "Scenarios",
    "fog": "Fog",
    "characters": "Characters",
}


@require_safe
def rulebook(request: HttpRequest, chapter: str = "grid") -> HttpResponse:
    if chapter not in CHAPTERS:
        raise Http404
    context = {"chapters": CHAPTERS, "current": chapter, "text": _text_of(chapter)}
    return render(request, "rulebook.html", context)


@cache
def _text_of(chapter: str) -> SafeString:
    text = (settings.ASSETS_DIR / "docs/rules" / f"{chapter}.md").read_text(encoding="utf-8")
    html = MarkdownIt("js-default").render(text)
    topics = re.findall(r"<h2>(.*)</h2>", html)
    contents = " ".join(f'<a href="#{slugify(topic)}">{topic}</a>' for topic in topics)
    html = re.sub(r"<h2>(.*)</h2>", lambda h: f'<h2 id="{slugify(h[1])}">{h[1]}</h2>', html)
    html = html.replace("</h1>", f'</h1><nav class="contents">{contents}</nav>', 1)
    return mark_safe(re.sub(r"<strong>(Source|Ruling)\.</strong>", r'<b class="\1">\1</b>', html))
