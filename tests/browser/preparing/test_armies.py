"""Army lists, survivors, notes and emblems."""

import re

from playwright.sync_api import expect

from tests.browser.game import Game
from tests.browser.sample_files import download, drop, drop_all, paste

HEADING = "Name,Attack,Size,Talent,Discipline,Morale\n"
SCOUTS = HEADING + "Scouts,melee,4,3,12,4\n"


def test_a_bad_list_names_its_problems_and_neither_it_nor_tabbing_to_add_adds_anything(game, gm):
    version = game.version
    drop(gm, "bad.csv", f"{SCOUTS}Ogres,melee,4,lots,9,4\nImps,psychic,4,3,9,4\n".encode())
    problems = gm.dialog.locator(".problems li")
    expect(problems).to_contain_text(["lots", "psychic"])
    expect(problems).to_contain_text(["Row 3", "Row 4"])
    expect(gm.button("Mend the list first")).to_be_disabled()
    gm.button("Cancel").click()
    expect(gm.dialog).to_be_hidden()
    assert game.version == version

    paste(gm, SCOUTS)
    expect(gm.button("Add 1 troop")).to_be_visible()
    gm.dialog.get_by_label("Paste cells").fill(SCOUTS + "Ogres,melee,4,5,9,4")
    gm.button("Add 1 troop").focus()
    expect(gm.button("Add 2 troops")).to_be_visible()
    assert game.version == version


def test_a_double_click_adds_a_list_once_and_each_lists_columns_are_read_afresh(game, gm):
    version = game.version
    paste(gm, SCOUTS)
    posts = []
    add = gm.button("Add 1 troop")
    expect(add).to_be_visible()
    gm.page.on("request", lambda request: "armies/" in request.url and posts.append(request))
    add.dblclick()
    expect(gm.dialog).to_be_hidden()
    gm.select("Pikes")
    assert (len(posts), game.version) == (1, version + 1)

    paste(gm, SCOUTS.replace("Talent", "Brawn"))
    gm.dialog.get_by_label("D: Brawn").select_option("talent")
    expect(gm.button("Add 1 troop")).to_be_enabled()
    drop(gm, "next.csv", b"Name,Attack,Size,Morale,Discipline,Talent\nOgres,melee,4,2,9,6\n")
    gm.dialog.get_by_role("cell", name="Ogres").wait_for()
    gm.button("Add 1 troop").click()
    gm.expect_stats("Ogres", 6, 9, 2)


def test_the_template_is_a_list_and_two_dropped_together_are_offered_in_turn(server, windows):
    game = Game(server, windows, troops=[])
    gm = game.gm()
    gm.take_tool("Armies")
    name, data = download(gm, "Download a template")
    assert name == "Troops army list.csv"
    gm.dialog.locator("[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": data}
    )
    gm.button(r"Add \d+ troops?").click()
    expect(gm.page.locator("#troops > *")).to_have_count(len(data.splitlines()) - 1)

    expect(gm.dialog).to_be_hidden()
    game.command("undo")
    expect(gm.page.locator("#troops > *")).to_have_count(0)
    orcs = f"Side,{HEADING}Orcs,Ogres,melee,4,4,16,4\n,Imps,ranged,4,3,9,4\n"
    drop_all(gm, {"ours.csv": SCOUTS.encode(), "theirs.csv": orcs.encode()})
    gm.button("Add 1 troop").click()
    expect(gm.dialog).to_contain_text("The side The Horde will be called Orcs")
    gm.button("Add 2 troops").click()
    expect(gm.troop("Imps")).to_have_accessible_name(re.compile("^Imps, Orcs,"))
    gm.expect_stats("Imps", 3, 9, 4)
    assert [troop["side"] for troop in game.state["troops"]] == ["blue", "red", "red"]


def test_survivors_arrive_wounded_or_restored(server, windows):
    earlier = Game(server, windows, name="The Ford")
    earlier.command("start")
    earlier.command("edit_troop", troop="raiders", changes={"discipline": 9})
    game = Game(server, windows, troops=[])
    gm = game.gm()
    for condition, discipline in [("wounded", 9), ("restored", 14)]:
        gm.take_tool("Armies")
        gm.button("Survivors").click()
        horde = gm.dialog.locator("option", has_text="The Horde, from The Ford (").first
        gm.dialog.locator("[name=source]").select_option(horde.get_attribute("value"))
        gm.dialog.get_by_label("They arrive").select_option(condition)
        row = gm.dialog.get_by_role("row", name="Raiders")
        expect(row).to_contain_text(f"4 · {discipline} · 5")
        gm.button("Add 2 troops").click()
        gm.expect_stats("Raiders", 4, discipline, 5)
        expect(gm.dialog).to_be_hidden()
        game.command("undo")
        gm.expect_troop("Raiders", set())


def test_everyone_sees_an_emblem_but_only_the_gm_a_note(game, gm):
    harrow = game.player("blue")
    gm.select("Pikes")
    gm.unfold("Edit, copy or remove")
    gm.card.get_by_label("Emblem").select_option("axe")
    gm.card.get_by_label("Note, for the GM alone").fill("Bribed.\nThey flee in round 3.")
    gm.button("Save").click()
    expect(gm.card.locator(".note")).to_have_text("Bribed. They flee in round 3.")
    for board in (gm, harrow):
        expect(board.page.locator("#board use[href*=axe]")).to_be_visible()
    harrow.select("Pikes")
    assert "Bribed" not in harrow.page.content()
