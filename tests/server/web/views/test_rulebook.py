import pytest
from django.conf import settings

from tests.server.markup import Markup

CHAPTERS = sorted((settings.ASSETS_DIR / "docs/rules").glob("*.md"))


@pytest.mark.parametrize("file", CHAPTERS, ids=lambda file: file.stem)
def test_each_chapter_of_the_docs_is_a_page_that_tells_source_from_ruling(client, file):
    page = Markup(client.get(f"/rules/{file.stem}/").text)
    text = file.read_text(encoding="utf-8")
    assert text.splitlines()[0].lstrip("# ") in page.text
    for mark in ("Source", "Ruling"):
        assert page.values("class").count(mark) == text.count(f"**{mark}.**")
    # The other chapters have no source: they are all Battlemap's own.
    assert "**Ruling.**" in text
    assert ("**Source.**" in text) == (file.stem in ("grid", "troops", "companies"))


@pytest.mark.parametrize("file", CHAPTERS, ids=lambda file: file.stem)
def test_the_links_in_a_chapter_lead_somewhere(client, file):
    page = Markup(client.get(f"/rules/{file.stem}/").text)
    links = [attrs["href"] for tag, attrs in page.elements if tag == "a"]
    statuses = {link: client.get(link).status_code for link in links if "://" not in link}
    assert set(statuses.values()) == {200}, statuses


def test_there_is_no_other_chapter(client):
    assert client.get("/rules/chess/").status_code == 404
