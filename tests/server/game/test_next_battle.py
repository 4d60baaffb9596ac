import pytest
from django.conf import settings

from battlemap.files.backups import restore_backup, write_backup
from battlemap.models import Battle, Key
from battlemap.storage import store
from rules.common.art import art_digests
from tests.server.cast import AT_THE_TABLE, FIGHT, RAIDERS_LOSE_BY_9, Game, call, ford, reason
from tests.server.companies_cast import TWO_SQUADS_FALL, started

pytestmark = pytest.mark.django_db


def at_home(game, battle_id, **form):
    address = f"/host/{settings.HOST_KEY}/battles/{battle_id}/"
    return game.client.post(address, form, headers={"HX-Request": "true"})


def make(game, survivors="wounded"):
    answer = at_home(game, game.id, action="next", name="Second Ford", survivors=survivors)
    assert answer.status_code == 200, answer.text
    return answer["HX-Redirect"]


def key_behind(link):
    return Key.objects.get(secret=link.split("/")[2])


def state_behind(link):
    return call("/api/battle", key_behind(link).secret).json()


def troops_behind(link):
    return {troop["id"]: troop for troop in state_behind(link)["troops"]}


def strength(troop):
    return troop["talent"] + troop["discipline"] + troop["morale"]


@pytest.mark.parametrize(("survivors", "lost"), [("wounded", 9), ("restored", 0)])
def test_survivors_come_wounded_or_restored(game, survivors, lost):
    whole = strength(game.troop("raiders"))
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    raiders = troops_behind(make(game, survivors))["raiders"]
    assert (strength(raiders), raiders["owed"]) == (whole - lost, 0)
    assert sum(raiders["starting"].values()) == whole


@pytest.mark.parametrize(("survivors", "squads"), [("wounded", 3), ("restored", 5)])
def test_a_company_comes_with_or_without_its_lost_squads(survivors, squads):
    game = started()
    game.do(TWO_SQUADS_FALL)
    troops = troops_behind(make(game, survivors))
    assert len(troops["reavers"]["squads"]) == squads
    assert list(troops) == [troop["id"] for troop in game.state()["troops"]]


def test_those_who_fled_come_at_their_size_and_the_destroyed_do_not():
    game = Game(ford(options={"break_at": 99}))
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    game.do({"type": "damage", "troop": "archers", "amount": 999, "reason": "Fire"})
    assert game.troop("raiders")["fled"]
    troops = troops_behind(make(game))
    assert (len(troops["raiders"]["squares"]), troops["raiders"]["fled"]) == (3, False)
    assert "archers" not in troops


def test_the_campaign_carries_over_and_the_scenario_does_not():
    zeal, ditch = {"name": "Zeal", "bonus": 1}, {"name": "Ditch", "bonus": 1, "zone": "exit"}
    file = ford(
        options={"bonus": "once"},
        zones=[{"id": "exit", "name": "Exit", "squares": [[0, 3], [1, 3]]}],
        goals=[{"id": "out", "side": "blue", "kind": "reach", "zone": "exit", "leave": True}],
        last_round=4,
        briefing="Get away.",
        house_rules=[zeal, ditch],
        figures=[{"id": "maud", "name": "Maud", "square": [0, 0], "troop": "pikes"}],
    )
    next(troop for troop in file["troops"] if troop["id"] == "elves")["arrives"] = 3
    game = Game(file)
    game.do({"type": "end_round"})
    assert game.troop("slingers")["escaped"]
    link = make(game)
    old, new, troops = game.state(), state_behind(link), troops_behind(link)
    assert all(new[field] == old[field] for field in ("sides", "rules", "options"))
    assert (new["round"], new["goals"], new["zones"], new["last_round"]) == (0, [], [], None)
    assert (new["briefing"], new["house_rules"]) == ("", [zeal])
    assert new["figures"][0]["square"] in troops["pikes"]["squares"]
    assert (len(troops["slingers"]["squares"]), troops["slingers"]["escaped"]) == (2, False)
    assert (troops["elves"]["arrives"], troops["elves"]["waiting"]) == (None, False)
    assert troops["guards"]["hidden"]


def test_the_banners_of_survivors_carry_over(game):
    for troop, digest in (("pikes", "a" * 32), ("archers", "b" * 32)):
        Battle.objects.get(pk=game.id).images.create(digest=digest, webp=b"webp", is_art=True)
        game.do({"type": "set_art", "troop": troop, "image": digest})
    game.do({"type": "damage", "troop": "archers", "amount": 999, "reason": "Fire"})
    following = key_behind(make(game)).battle
    assert art_digests(store.current(following.pk).battle) == {"a" * 32}
    assert list(following.images.values_list("digest", "is_art")) == [("a" * 32, True)]


def test_asking_twice_makes_one_battle(game):
    assert make(game) == make(game)
    assert Battle.objects.count() == 2


def test_a_next_battle_can_be_on_a_generated_field(game):
    assert "kind" in reason(at_home(game, game.id, action="next", name="Second", kind="moon"))
    assert 'value="river"' in game.get("next/make/").text
    link = game.submit("next/make/", name="Second", kind="river")["HX-Redirect"]
    battle = store.current(key_behind(link).battle_id).battle
    assert battle.field.terrain["bridge"]
    assert battle.field.impassable.isdisjoint(battle.occupants)


def test_a_next_battle_needs_a_name(game):
    assert "name" in reason(at_home(game, game.id, action="next", name=" "))
    assert Battle.objects.count() == 1


def opened(game):
    link = make(game)
    assert game.client.post(link + "next/invite/").status_code == 200
    return link


def test_nothing_of_it_shows_until_the_gm_opens_it(game):
    link = game.submit("next/make/", name="Second Ford")["HX-Redirect"]
    secrets = [key.secret for key in key_behind(link).battle.keys.all()]
    for who in AT_THE_TABLE[1:]:
        assert game.get("next/", by=who).status_code == 404
        shown = game.get(by=who).text + str(game.state(who))
        assert not [word for word in ("Second Ford", *secrets) if word in shown]
    assert game.get("next/")["Location"] == link


def test_each_link_leads_to_the_same_role_and_side(game):
    game.give("Ann", "pikes")
    following = key_behind(opened(game)).battle_id
    for who in (*AT_THE_TABLE, "Ann"):
        old, new = key_behind(game.address(by=who)), key_behind(game.get("next/", who)["Location"])
        assert new.battle_id == following
        assert (str(new), new.troops) == (str(old), old.troops)
    watch = game.get("next/", "watcher")["Location"]
    assert game.get("next/", "watcher", table="")["Location"] == watch + "table/"


def test_a_link_replaced_in_either_battle_leads_nowhere(game):
    link = opened(game)
    game.submit("share/replace/", role="side", side="blue")
    game.client.post(link + "share/replace/", {"role": "side", "side": "red"})
    statuses = [game.get("next/", who).status_code for who in ("player", "enemy", "ally")]
    assert statuses == [404, 404, 302]


def test_a_deleted_next_battle_can_be_made_again_and_is_shut(game):
    first = opened(game)
    at_home(game, key_behind(first).battle_id, action="delete")
    assert not game.stage()["next_battle"]
    assert make(game) != first
    assert game.get("next/", "player").status_code == 404


def test_the_way_there_is_in_a_backup(game, tmp_path):
    opened(game)
    there = game.get("next/", "player")["Location"]
    write_backup(tmp_path / "backup.zip")
    restore_backup(tmp_path / "backup.zip")
    assert game.get("next/", "player")["Location"] == there
