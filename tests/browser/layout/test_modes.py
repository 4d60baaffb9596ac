"""Prepare and Play, and the menu."""

from playwright.sync_api import expect

from tests.browser.game import Game

PREPARE = ["Move", "Shape", "Map", "Add troop", "Figure", "Armies", "Scenario"]
PLAY = ["Move", "Select", "Shape", "Point", "Dice", "Add troop", "Table screen"]


def expect_mode(gm, mode, tools):
    expect(gm.page.locator("#modes [aria-pressed=true]")).to_have_text(mode)
    expect(gm.page.locator("#tools button:visible")).to_have_text(tools)


def expect_in_hand(board, *names):
    expect(board.page.locator("[data-tool][aria-pressed=true]:visible")).to_have_text(list(names))


def test_the_mode_follows_start_and_its_undoing(server, windows):
    game = Game(server, windows)
    gm, player = game.gm(), game.player("blue")
    expect_mode(gm, "Prepare", PREPARE)
    expect(player.page.locator("#tools button:visible")).to_have_text(PLAY[:5])
    gm.take_tool("Map")
    gm.button("Start battle").click()
    expect_mode(gm, "Play", PLAY)
    expect_in_hand(gm, "Move")

    gm.take_tool("Point")
    game.command("undo")
    expect_mode(gm, "Prepare", PREPARE)
    expect_in_hand(gm, "Move")
    expect(player.status).to_contain_text("Set-up")
    expect(player.page.locator("#tools button:visible")).to_have_text(PLAY[:5])


def test_a_chosen_mode_outlasts_the_players_moves_and_a_tools_key_works_in_either(game, gm):
    expect_mode(gm, "Play", PLAY)
    gm.take_tool("Redraw")
    gm.button("Prepare").click()
    game.command("end_turn")
    expect(gm.status).to_contain_text("The Horde to act")
    expect_mode(gm, "Prepare", PREPARE)
    expect_in_hand(gm, "Shape", "Redraw")

    gm.page.locator("#modes").get_by_text("Play").click()
    expect_mode(gm, "Play", PLAY)
    for key, mode, tools, in_hand in [
        ("t", "Prepare", PREPARE, ["Map"]),
        ("l", "Prepare", PREPARE, ["Shape", "Form line"]),
        ("p", "Play", PLAY, ["Point", "Measure"]),
        ("c", "Prepare", PREPARE, ["Figure"]),
        ("s", "Play", PLAY, ["Select"]),
    ]:
        gm.press(key)
        expect_mode(gm, mode, tools)
        expect_in_hand(gm, *in_hand)


def test_a_switch_that_is_on_stays_in_sight_is_turned_off_there_and_outlasts_a_reload(gm):
    for name in ("Place freely", "Real dice"):
        reminder = gm.button(f"{name} is on")
        expect(reminder).to_be_hidden()
        gm.switch_on(name)
        expect(gm.page.locator("#menu")).to_be_hidden()
        reminder.click()
        expect(reminder).to_be_hidden()
        expect(gm.page.get_by_label(name)).not_to_be_checked()

    gm.switch_on("Real dice")
    gm.switch_on("Pause")
    expect(gm.button("Resume")).to_be_in_viewport()
    gm.page.reload()
    expect(gm.button("Real dice is on")).to_be_in_viewport()
    expect(gm.button("Resume")).to_be_in_viewport()


def test_the_menu_is_worked_by_arrows_and_the_click_that_closes_it_spares_the_map(gm):
    gm.button("Menu").press("Enter")
    gm.press("ArrowUp", "Enter")
    expect(gm.dialog.get_by_role("heading", name="Keys")).to_be_visible()
    gm.press("Escape")
    expect(gm.button("Menu")).to_be_focused()

    gm.select("Bows")
    gm.button("Menu").click()
    gm.click((3, 5))
    expect(gm.page.locator("#menu")).to_be_hidden()
    gm.expect_selected("Bows")
