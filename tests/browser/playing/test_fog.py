"""Fog, from the switch to lifting it."""

from playwright.sync_api import expect

from tests.browser.accessibility.test_axe import expect_accessible
from tests.browser.game import RAIDERS, block

BOXES_IF_SHOWN = """(elements) => elements.map((element) => {
    const was = element.hidden;
    element.hidden = false;
    const box = element.getBoundingClientRect().toJSON();
    element.hidden = was;
    return box;
})"""


def test_a_night_from_the_switch_to_lifting_the_fog(game, gm):
    player, table = game.player("blue"), game.table()
    gm.button("Settings").click()
    expect(gm.dialog.get_by_role("button", name="Night")).to_be_hidden()
    gm.dialog.get_by_label("Fog of war").check()
    gm.button("Night").click()
    gm.dialog.get_by_label("The table screen shows").select_option("The view of Harrow")
    expect(gm.dialog.get_by_text("this side's secrets")).to_be_visible()
    gm.button("Save").click()
    expect(table.page.locator("#fog image")).to_have_count(1)
    expect(player.troop("Raiders")).to_have_count(0)

    gm.page.locator(".fog-bar").get_by_role("button", name="Harrow", exact=True).click()
    player.hold((3, 5), (6, 5))
    expect(player.page.locator(".coming-into-sight")).to_have_count(1)
    player.release()
    expect(table.page.locator("#announcements")).to_contain_text("Harrow spotted Raiders")
    player.expect_troop("Raiders", RAIDERS)
    expect(player.page.locator("#sighting-news")).to_contain_text("The sighting halted Pikes")
    expect(player.page.locator(".coming-into-sight")).to_have_count(0)
    news, toast = player.page.locator("#toast, #sighting-news").evaluate_all(BOXES_IF_SHOWN)
    assert toast["bottom"] <= news["top"]

    game.command("move", troop="raiders", squares=sorted(block(20, 1, 2, 3)), override=True)
    for board in player, table, gm:
        expect(board.page.get_by_role("img", name="Last seen: Raiders, round 1")).to_be_visible()
    players_fog = player.page.locator("#fog image").get_attribute("href")
    expect(gm.page.locator("#fog image")).to_have_attribute("href", players_fog)
    expect_accessible(gm.page, "#notices")

    # The GM's bar has room to spell out three sides.
    sides = [*game.state["sides"], {"id": "green", "name": "The March Lords"}]
    game.command("configure", sides=sides)
    names = gm.page.locator("[data-fog-of] span:last-child")
    expect(names).to_have_count(3)
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")

    game.command("declare_winner", sides=["blue"])
    for board in player, table:
        expect(board.page.locator("#result")).to_be_visible()
    gm.page.locator("#result").get_by_role("button", name="Lift the fog").click()
    expect(table.troop("Wolves")).to_have_count(1)
    for board in player, table, gm:
        expect(board.page.locator(":is(#fog, #sightings) > *")).to_have_count(0)
        expect(board.page.locator("#result")).to_be_hidden()


def test_a_phone_pans_to_what_its_move_found(game):
    game.command("configure", options={"fog": True, "sight": 5})
    game.command("move", troop="raiders", squares=sorted(block(18, 4, 2, 3)), override=True)
    game.command("move", troop="pikes", squares=sorted(block(8, 4, 2, 3)), override=True)
    phone = game.phone("blue")
    assert phone.at((19, 5))[0] > phone.page.viewport_size["width"]
    game.move("pikes", block(13, 4, 2, 3))
    expect(phone.troop("Raiders")).to_be_in_viewport(ratio=1)

    game.command("move", troop="pikes", squares=sorted(block(16, 4, 2, 3)), override=True)
    game.command("fight", troop="pikes", target="raiders")
    expect(phone.page.locator("#flash")).to_contain_text("Raiders")
    roll, news = phone.page.locator("#flash, #sighting-news").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert roll["bottom"] <= news["top"] or not news["height"]


def test_taking_a_sides_view_from_the_table_screen_does_not_reopen_the_briefing(game):
    sides = [side | {"briefing": "Hold on."} for side in game.state["sides"]]
    options = {"fog": True, "watchers_see": "blue"}
    game.command("configure", briefing="Night falls.", sides=sides, options=options)
    page = game.table().page
    expect(page.locator("#briefing")).to_be_visible()
    game.move("pikes", block(4, 4, 2, 3))
    expect(page.locator("#briefing")).to_be_hidden()
    game.command("configure", options={"watchers_see": None})
    expect(page.locator("#fog_note")).to_be_visible()
    expect(page.locator("#briefing")).to_be_hidden()
