"""The Scenario tool: zones, goals, a deadline and reserves."""

from playwright.sync_api import expect

from tests.browser.game import SKIRMISH, Game, block, troop

SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
ARMIES = [*SKIRMISH["troops"][:2], troop("Wolves", "red", (4, 10, 4), block(20, 9, 2, 2))]


def open_tool(server, windows, **changes):
    game = Game(server, windows, troops=ARMIES, **changes)
    gm = game.gm(device=SMALL_LAPTOP)
    gm.take_tool("Scenario")
    return game, gm, gm.page.locator("#scenario")


def test_hold_the_bridge_for_three_rounds_with_relief_on_round_five_of_eight(server, windows):
    game, gm, panel = open_tool(server, windows)
    server.command(game.keys["gm"], {"type": "generate", "kind": "river", "seed": 3})
    player, dialog = game.player("red"), gm.page.locator("#dialog")
    xs, ys = zip(*game.state["terrain"]["bridge"], strict=True)

    panel.get_by_label("New zone's name").fill("The Bridge")
    gm.shift_drag((min(xs), min(ys)), (max(xs), max(ys)))
    expect(player.page.locator("#zones text")).to_have_text("The Bridge")

    gm.button("Add a goal").click()
    dialog.get_by_label("Rounds running").fill("3")
    gm.unfold("Points, decisive, secret")
    dialog.get_by_label("Decisive").check()
    dialog.get_by_role("button", name="Save").click()
    expect(panel.locator("li")).to_contain_text("Hold The Bridge for 3 rounds running")

    panel.get_by_label("Troop to hold back").select_option("bows")
    panel.get_by_label("Arrives in round").fill("5")
    gm.press("Enter")
    expect(panel).to_contain_text("Bows: round 5")
    panel.get_by_label("Last round").fill("4")
    gm.press("Enter")
    expect(panel.get_by_role("status")).to_contain_text("Bows would arrive in round 5")
    gm.button("1 warning").click()
    expect(panel.get_by_role("status")).to_be_in_viewport()
    panel.get_by_label("Last round").fill("8")
    gm.press("Enter")
    expect(panel.get_by_role("status")).to_have_count(0)

    state = game.state
    assert [(g["side"], g["rounds"], g["decisive"]) for g in state["goals"]] == [("blue", 3, True)]
    assert (state["last_round"], game.troop("Bows")["arrives"]) == (8, 5)
    assert all(square in state["zones"][0]["squares"] for square in state["terrain"]["bridge"])


def test_a_ready_made_scenario_is_one_step_and_its_goals_can_be_changed(server, windows):
    game, gm, panel = open_tool(server, windows)
    dialog = gm.page.locator("#dialog")
    side = panel.get_by_label("The side that it is for")
    for scenario, usual_side in (("siege", "red"), ("escort", "blue")):
        panel.get_by_label("Ready-made scenario").select_option(scenario)
        expect(side).to_have_value(usual_side)
    side.select_option("red")
    side.select_option("blue")
    for scenario in ("siege", "escort"):
        panel.get_by_label("Ready-made scenario").select_option(scenario)
        expect(side).to_have_value("blue")
    gm.button("Fill in").click()
    expect(panel.locator("li")).to_have_count(3)
    panel.get_by_role("button", name="Edit Get Bows").click()
    expect(dialog.get_by_label("Rounds running")).to_be_hidden()
    dialog.get_by_label("Kind of goal").select_option("survive")
    dialog.get_by_role("button", name="Save").click()
    expect(panel.locator("li").first).to_contain_text("Keep Bows alive")
    game.command("undo")
    game.command("undo")
    expect(panel.locator("li")).to_have_count(0)
    expect(gm.page.locator("#zones text")).to_have_count(0)
    expect(panel.get_by_label("Last round")).to_have_value("")


def test_a_zone_is_painted_by_keyboard_and_then_renamed_and_erased(server, windows):
    game, gm, panel = open_tool(server, windows)
    gm.button("New zone").press("Enter")
    gm.press("ArrowUp", "Space", "ArrowRight", "ArrowRight", "Space")
    expect(gm.button("Paint")).to_have_attribute("aria-pressed", "true")
    squares = game.state["zones"][0]["squares"]
    assert len(squares) == 3

    panel.get_by_label("Zone's name", exact=True).fill("Camp")
    panel.get_by_label("Who sets up here").select_option("red")
    gm.button("Erase").click()
    gm.click(squares[0])
    expect(gm.page.get_by_label("Camp, a zone for setting up The Horde")).to_be_visible()
    panel.get_by_label("Who sets up here").select_option("")
    expect(gm.page.get_by_label("Camp, a zone", exact=True)).to_be_visible()
    assert game.state["zones"][0]["squares"] == squares[1:]
