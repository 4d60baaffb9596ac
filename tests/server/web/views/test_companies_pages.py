"""Cards, the initiative strip and the builder's totals."""

import json
import re

import pytest

from tests.rules.companies.table import CAST, FAST, captain, charm, profile, squad
from tests.server.cast import AT_THE_TABLE, Game
from tests.server.companies_cast import ATTACK, END_THE_TURN, companies, edit, started
from tests.server.markup import Markup
from tests.server.pushes import Pushes
from tests.server.web.views.test_battle import NASTY, ODD_ID, SWAP_BY_IDS

pytestmark = pytest.mark.django_db


def sheet_text(game, command):
    response = game.ask("sheet/", command)
    assert response.status_code == 200
    return " ".join(Markup(response.text.replace("><", "> <")).text.split())


def draft(mark, **changes):
    return {"type": "add_troop", "troop": CAST[mark] | {"name": "", "squares": []} | changes}


def offered(game, who, troop):
    card = Markup(game.get("card/", who, troop=troop).text)
    enabled = [attrs for _, attrs in card.elements if "disabled" not in attrs]
    return {
        json.loads(attrs["data-command"])["type"] for attrs in enabled if "data-command" in attrs
    }


def test_a_unit_with_no_name_or_place_yet_is_reckoned_and_not_added():
    game = started()
    before, shown = game.state(), sheet_text(game, draft("W"))
    assert "15 strong" in shown
    assert "Attack 6 (8 + 6 + 5) ÷ 3" in shown
    assert game.state() == before


def test_an_edit_is_reckoned_with_the_losses_so_far_and_not_made():
    game = started()
    game.do({"type": "damage", "troop": "reavers", "amount": 10, "reason": "A rockfall"})
    before, shown = game.state(), sheet_text(game, edit("reavers", drill=2))
    assert "20 strong" in shown
    assert "Valor 5 60 ÷ 20 members, +2 Drill" in shown
    assert game.state() == before


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (draft("W", captain=captain(1)), "Raise War to 2 or remove 1"),
        (draft("W", drill=3), "mark them heroic"),
        (draft("L", count=151), "Make them a Mob"),
        (draft("W", squads=[squad("First"), squad("Second", 9)]), "Squad 2's members must be"),
        (draft("H", profile=profile(attack="")), "the profile's attack must be a whole number"),
        (edit("nobody", drill=1), "nobody"),
        (END_THE_TURN, "added or edited"),
    ],
)
def test_a_sheet_that_would_be_refused_says_why(command, advice):
    assert advice in sheet_text(started(), command)


@pytest.mark.parametrize("who", [who for who in AT_THE_TABLE if who != "ally"])
def test_a_card_offers_only_what_its_reader_may_do(who):
    game = started(companies(watch={"charms": [charm("Gift", "soak", 1)]}))
    for unit in ("hero", "knight", "archers"):
        game.do({"type": "end_turn", "who": unit})
    players = {"attack", "charm", "order_squads", "batch"}  # The batch is a standing order.
    gms = {"edit_troop", "duplicate_troop", "remove_troop", "damage"}
    gms |= {"roll_virtue", "group_work", "set_status"}
    assert offered(game, who, "watch") == {"gm": players | gms, "player": players}.get(who, set())


@pytest.mark.parametrize("options", [{}, FAST], ids=["initiative", "fast"])
def test_names_and_ids_stay_text_wherever_they_are_shown(options):
    named = {"name": NASTY, "captain": captain(4, name=NASTY)}
    squads = [squad(NASTY, health=200)] * 3
    gift = charm(NASTY, "attack", 1, extended=True)
    file = companies(
        options=options,
        watch=named | {"squads": squads, "charms": [gift]},
        reavers=named | {"id": ODD_ID, "squads": squads},
        legion=named,
    )
    game = started(file)
    pushes, attack = Pushes(game), ATTACK | {"targets": {ODD_ID: 2, "mob": 1}}
    shown = [game.get("card/", troop="watch").text, game.ask("dice/", attack).text]
    for command in [
        {"type": "charm", "troop": "watch", "charm": NASTY, "active": True},
        attack,
        {"type": "damage", "troop": ODD_ID, "amount": 10 if options else 200, "reason": NASTY},
        {"type": "damage", "troop": "legion", "amount": 999, "reason": NASTY},
        {"type": "roll_virtue", "troop": "watch", "virtue": "valor", "difficulty": 1},
        {"type": "group_work", "troop": "watch", "pool": 3, "quality": 1},
    ]:
        game.do(command)
    shown += [game.get("card/", troop=troop).text for troop in ("watch", ODD_ID, "legion")]
    shown += [game.ask("sheet/", edit("watch", drill=drill)).text for drill in (1, 3)]
    shown += [game.get().text, game.get("forces/").text, game.get("table/", "watcher").text]
    game.do(END_THE_TURN)
    game.do({"type": "commander", "troop": "legion", "fights_on": True})
    for texts in pushes.since_last_time().values():
        shown.append("".join(m["html"] + m["log"] for m in map(json.loads, texts)))

    for html in shown:
        page = Markup(html)
        assert NASTY in page.text
        assert not [
            e for e in page.elements if e[0] == "evil" or "evil" in e[1] or e == ("script", {})
        ]
        assert all(re.fullmatch(SWAP_BY_IDS, swap) for swap in page.values("hx-swap-oob"))
        assert all(re.fullmatch(r"[\w%.~-]+", id_) for id_ in page.values("id"))
    assert ODD_ID in Markup(shown[0]).values("data-key")


def test_the_strip_lists_the_units_by_initiative_and_marks_who_is_up():
    game = started(companies(mob={"profile": profile(initiative=10)}))
    game.do({"type": "end_turn"})
    page = Markup(game.get("table/", "watcher").text)
    order = ["hero", "mob", "knight", "archers", "watch", "reavers", "legion"]
    assert page.values("data-select") == order
    assert [attrs["data-select"] for _, attrs in page.elements if "aria-current" in attrs] == [
        "mob"
    ]


def test_turn_valor_and_fast_rules_are_spelt_as_in_the_manual():
    brave = {"charms": [{"name": "Brave", "stat": "valor", "value": 1}]}
    game = Game(companies(watch=brave, archers={"arrives": 3}, last_round=5), setup=True)
    game.do({"type": "configure", "options": {"fast": True}})
    game.submit("scenario/ready-made/", scenario="hold_the_line", side="blue")
    version = game.do({"type": "start"})["version"]
    game.do({"type": "delegate", "side": "red"})
    game.do({"type": "rewind", "version": version})
    pages = [game.get(path) for path in ("", "scenario/", "save/report/")]
    pages += [game.get("card/", troop=troop) for troop in ("watch", "archers")]
    text = " ".join(Markup(page.text.replace("><", "> <")).text for page in pages)
    assert all(words in text for words in ("on Fast Rules", "+1 Valor", "Arrives: Turn 3"))
    assert re.findall(r"\b(?:valor|[Ff]ast rules|turns|turn \d|(?:this|last) turn)\b", text) == []
