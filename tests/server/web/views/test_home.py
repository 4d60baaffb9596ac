from uuid import uuid4

import pytest
from django.conf import settings
from django.test import Client

from battlemap.models import Battle
from battlemap.samples import samples
from tests.server.cast import AT_THE_TABLE, call, reason, slingers_to
from tests.server.markup import Markup

pytestmark = pytest.mark.django_db

HOME = f"/host/{settings.HOST_KEY}/"
FORM = {"name": " Red Hill ", "blue": "Us", "red": "Them", "width": "12", "height": "9"}
FORM |= {"rules": "troops"}


def submit(path, **form):
    return Client().post(HOME + path, form, headers={"HX-Request": "true"})


def manage(game, action, **form):
    return submit(f"battles/{game.id}/", action=action, **form)


def state_behind(link):
    return call("/api/battle", link.split("/")[2]).json()


def listed():
    return [link for link in Markup(Client().get(HOME).text).values("href") if "/b/" in link]


def test_a_visitor_is_told_where_to_find_the_host_key(client):
    for page in (client.get("/"), client.get("/host/wrong/"), client.post("/", {"key": "wrong"})):
        assert "BATTLEMAP_HOST_KEY" in page.text
        assert settings.HOST_KEY not in page.text


@pytest.mark.parametrize("pasted", [f" {settings.HOST_KEY} ", f"http://127.0.0.1:8420{HOME}"])
def test_the_host_key_or_the_whole_link_opens_the_home(client, pasted):
    assert client.post("/", {"key": pasted})["Location"] == HOME


@pytest.mark.parametrize("rules", ["troops", "companies"])
def test_a_new_battle_opens_at_set_up_and_is_listed(rules):
    link = submit("new/", **FORM | {"rules": rules})["HX-Redirect"]
    state = state_behind(link)
    assert state["rules"] == rules
    assert [state[f] for f in ("name", "width", "height", "round")] == ["Red Hill", 12, 9, 0]
    assert [side["name"] for side in state["sides"]] == ["Us", "Them"]
    assert listed() == [link]


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [("name", " ", "name"), ("width", "wide", "width"), ("height", "201", "200")],
)
def test_a_form_with_a_fault_names_it(field, value, named):
    assert named in reason(submit("new/", **FORM | {field: value}))
    assert not Battle.objects.exists()


@pytest.mark.parametrize("slug", samples())
@pytest.mark.thinned(one_in=4)
def test_a_sample_is_one_click_from_play(client, slug):
    address = f"{HOME}samples/{slug}/"
    assert address in Markup(client.get(HOME).text).values("hx-post")
    link = client.post(address)["Location"]
    assert state_behind(link)["round"] == 1
    assert Markup(client.get(link).text).values("data-troop")


def test_a_samples_picture_is_compressed_and_kept_by_the_browser(client):
    picture = client.get(f"{HOME}samples/ford/", headers={"Accept-Encoding": "gzip"})
    assert picture["Content-Encoding"] == "gzip"
    assert picture["Cache-Control"] == "private, max-age=3600"


def test_one_of_nine_samples_has_a_troop_of_81_squares():
    largest = [max(len(t.squares) for t in s.battle.on_field) for s in samples().values()]
    assert (len(largest), largest.count(81)) == (9, 1)


def test_a_battle_can_be_renamed(game):
    assert "Second Ford" in manage(game, "rename", name="Second Ford").text
    assert manage(game, "rename", name="").status_code == 400
    assert game.state("watcher")["name"] == "Second Ford"


def test_a_duplicate_stands_as_the_battle_did_and_goes_its_own_way(game):
    manage(game, "rename", name="n" * 80)
    game.do(slingers_to(1))
    manage(game, "duplicate")
    [link] = set(listed()) - {game.address()}
    expected = game.state() | {"name": "n" * 73 + " (copy)", "version": 0}
    game.do(slingers_to(2))
    assert state_behind(link) == expected


def test_a_deleted_battle_is_shut_to_everyone_until_it_is_restored(game):
    before = game.state()
    assert "Restore" in manage(game, "delete").text
    assert listed() == []
    assert {call("/api/battle", game.keys[who]).status_code for who in AT_THE_TABLE} == {401}
    assert game.get().status_code == 404
    manage(game, "restore")
    assert (listed(), game.state()) == ([game.address()], before)


def test_a_thumbnail_leaves_out_hidden_troops(game, client):
    def bodies():
        picture = Markup(client.get(f"{HOME}battles/{game.id}/thumbnail/").text)
        return sum("body" in classes.split() for classes in picture.values("class"))

    assert bodies() == 5
    game.do({"type": "edit_troop", "troop": "guards", "changes": {"hidden": False}})
    assert bodies() == 6


def test_what_does_not_exist_cannot_be_managed(game):
    assert submit(f"battles/{uuid4()}/", action="delete").status_code == 404
    assert submit("samples/waterloo/").status_code == 404
    assert manage(game, "burn").status_code == 400
