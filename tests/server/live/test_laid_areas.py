"""Who is shown a burst, cone or line, and for how long."""

import json

import pytest

from battlemap.access.audience import Audience
from battlemap.live import laid_areas
from battlemap.live.laid_areas import LINGER_SECONDS, MAX_AUTHORS, LaidAreas
from battlemap.live.signals import ClearArea, LayArea
from battlemap.live.viewer import BACKLOG, Viewer
from battlemap.models import Role
from battlemap.render.screen import Screen
from rules.grid.area_of_effect import AreaOfEffect
from tests.rules.table import Table

FIELD = """
    P P . . . . . R R . . .
    P P . . . . . R R . . .
    . . . . . . . . . . . .
"""
LINE = AreaOfEffect("line", (0, 0), (8, 0))
AUDIENCES = {
    "gm": Audience(Role.GM),
    "blue": Audience(Role.SIDE, "blue"),
    "red": Audience(Role.SIDE, "red"),
    "watcher": Audience(Role.WATCH),
}


class Pages:
    def __init__(self, **changes):
        self.table, self.areas = Table(FIELD, **changes), LaidAreas()
        self.viewers = {who: Viewer(who, Screen(audience)) for who, audience in AUDIENCES.items()}

    def send(self, signal, side=None):
        self.areas.take(signal, {"name": "Ann"}, side)
        return self.told()

    def told(self):
        """The areas in each page's next message."""
        self.areas.show(self.viewers.values(), self.table.battle)
        waiting = {who: v.outbox for who, v in self.viewers.items() if not v.outbox.empty()}
        return {who: json.loads(outbox.get_nowait())["areas"] for who, outbox in waiting.items()}


def counts(told):
    return {
        who: [f"{t['name']} {t['count']}" for t in area["troops"]] for who, [area] in told.items()
    }


def test_each_is_told_of_the_troops_that_it_sees_and_only_when_those_change():
    pages = Pages()
    pages.table.edit("raiders", hidden=True)
    told = pages.send(LayArea("ann", LINE), "blue")
    pikes, both = ["Pikes 1 of 4 squares"], ["Pikes 1 of 4 squares", "Raiders 2 of 4 squares"]
    assert counts(told) == {"gm": both, "red": both, "blue": pikes, "watcher": pikes}
    assert len({area["path"] for [area] in told.values()}) == 1
    pages.table.shift("raiders", down=1, override=True)
    assert counts(pages.told()) == {"gm": pikes, "red": pikes}


def test_the_fog_keeps_back_troops_but_not_the_gms_area():
    told = Pages(options={"fog": True, "sight": 2}).send(LayArea("gm", LINE))
    pikes, raiders = ["Pikes 1 of 4 squares"], ["Raiders 2 of 4 squares"]
    assert counts(told) == {"gm": pikes + raiders, "blue": pikes, "red": raiders, "watcher": []}


def test_under_fog_a_players_area_is_shown_only_to_those_with_their_teams_view():
    pages = Pages(options={"fog": True})
    assert pages.send(LayArea("ann", LINE), "blue").keys() == {"gm", "blue"}
    pages.table.do("configure", options={"watchers_see": "blue"})
    assert pages.told().keys() == {"watcher"}
    pages.table.do("configure", options={"fog": False})
    assert pages.told().keys() == {"red"}
    pages.table.do("configure", options={"fog": True, "watchers_see": None})
    assert pages.told() == {"red": [], "watcher": []}


@pytest.mark.parametrize("clearer", ["blue", None])
def test_its_side_or_the_gm_clears_it_and_a_late_renewal_does_not_bring_it_back(clearer):
    pages = Pages()
    pages.send(LayArea("ann", LINE), "blue")
    assert pages.send(ClearArea("ann", "blue"), "red") == {}
    assert pages.send(ClearArea("ann", "blue"), clearer) == {who: [] for who in AUDIENCES}
    assert pages.send(LayArea("ann", LINE, is_renewal=True), "blue") == {}
    assert pages.send(LayArea("ann", LINE), "blue").keys() == AUDIENCES.keys()


def test_it_lasts_while_it_is_renewed(monkeypatch):
    pages, renewal = Pages(), LayArea("ann", LINE, is_renewal=True)
    monkeypatch.setattr(laid_areas, "monotonic", lambda: now)
    now = 0
    assert pages.send(renewal)["gm"], "A process that had not heard of it takes it up"
    now = LINGER_SECONDS - 1
    assert pages.send(renewal) == {}
    now += LINGER_SECONDS - 1
    assert pages.told() == {}
    now += 2
    assert pages.told()["gm"] == []


def test_an_author_has_one_and_a_side_cannot_crowd_out_another():
    pages = Pages()
    pages.send(LayArea("gm", LINE))
    assert len(pages.send(LayArea("gm", AreaOfEffect("cone", (0, 1), (3, 1))))["gm"]) == 1
    for author in range(MAX_AUTHORS + 5):
        told = pages.send(LayArea(str(author), LINE), "red")
    assert [area["side"] for area in told["gm"]] == [None] + ["red"] * MAX_AUTHORS


def test_a_page_that_is_behind_is_told_when_it_has_caught_up():
    pages = Pages()
    slow = pages.viewers["red"]
    for _ in range(BACKLOG // 2):
        slow.send('{"areas": null}')
    pages.send(LayArea("ann", LINE))
    [[area]] = [told for _ in range(BACKLOG) if (told := pages.told().get("red"))]
    assert area["author"] == "ann"


def test_a_page_that_comes_back_is_told_that_its_areas_have_gone():
    pages = Pages()
    pages.areas.greet(pages.viewers["red"], has_areas=True)
    pages.areas.greet(pages.viewers["blue"], has_areas=False)
    assert pages.told() == {"red": []}
