"""A scenario from its briefing to its result, on a laptop, a phone and the table screen."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, Game
from tests.browser.layout.sight import SMALL_LAPTOP, expect_in_sight, hurt_the_pikes
from tests.browser.windows import PHONE

STORY = "The Horde is at the ford.\nHold it until the Earl comes."
ZONE = {"id": "ford", "name": "The Ford", "squares": [[0, 0]]}
GOALS = [
    {"id": "hold", "side": "blue", "kind": "hold", "zone": "ford", "rounds": 3, "decisive": True},
    {"id": "kill", "side": "blue", "kind": "destroy", "troops": ["wolves"], "name": "Wolf hunt"},
    {"id": "cross", "side": "red", "kind": "reach", "zone": "ford", "count": 2},
]


def test_from_the_briefing_to_the_result(server, windows):
    game = Game(server, windows, briefing=STORY, zones=[ZONE], goals=GOALS, last_round=3)
    game.command("start")
    gm, table = game.gm().page, game.table().page
    phone = windows.open(f"/b/{game.keys['sides']['blue']}/", PHONE)
    for page in (gm, phone, table):
        expect(page.locator("#briefing .story")).to_be_visible()
    for page in (gm, phone):
        page.get_by_role("button", name="To the map").click()
    phone.reload()
    expect(phone.locator("#connection")).to_have_attribute("data-state", "live")
    expect(phone.locator("#briefing")).to_be_hidden()
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_role("button", name="Briefing").tap()
    phone.get_by_role("button", name="To the map").tap()
    table.mouse.move(300, 300)
    table.get_by_role("button", name="Briefing").click()
    expect(table.locator("#briefing")).to_be_hidden()

    game.command("damage", troop="wolves", amount=99, reason="A flood")
    game.command("end_round")
    expect(table.locator("#announcements")).to_have_text("Harrow met a goal: Wolf hunt")
    for page in (gm, phone, table):
        expect(page.locator("#status")).to_contain_text("Round 2 of 3")
        expect(page.locator("#progress .goal-met")).to_be_in_viewport()
        expect(page.locator("#progress span > i")).to_have_text(["decisive", "1 point", "1 point"])

    game.command("end_round")
    game.command("end_round")
    for page in (gm, phone, table):
        expect(page.locator("#result").get_by_text("On points, 1 to 0")).to_be_visible()
        expect(page.locator("#banner .victory")).to_be_hidden()
    gm.get_by_role("button", name="Change the winner").click()
    gm.get_by_role("button", name="A draw").click()
    for page in (gm, phone, table):
        expect(page.locator("#result").get_by_role("heading", name="A draw")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.locator("#banner .victory")).to_be_visible()
    expect(phone.locator("#result").get_by_role("link", name="Replay")).to_be_in_viewport()
    phone.get_by_role("button", name="Back to the map").tap()
    banner, map_area = (phone.locator(part).bounding_box() for part in (".victory", "#map-area"))
    assert banner["y"] + banner["height"] < map_area["y"] + map_area["height"] / 2
    gm.get_by_role("button", name="Play on").click()
    expect(table.locator("#result")).to_be_hidden()


def test_goals_fog_and_a_player_leave_room_for_a_roll_on_a_small_laptop(server, windows):
    name = "Hold the ford until the baggage is across"
    goals = [GOALS[0] | {"id": f"hold-{place}", "name": name} for place in range(6)]
    game = Game(server, windows, zones=[ZONE], goals=goals)
    game.command("configure", options={"fog": True})
    game.command("start")
    game.player("blue")
    gm = game.gm(device=SMALL_LAPTOP)
    expect(gm.page.locator("#who-is-online")).to_contain_text("Harrow")
    expect_in_sight(gm.button("Play this side"))
    expect_in_sight(gm.button("Forecast"))
    hurt_the_pikes(game)
    gm.expect_troop("Pikes", CHARGING_PIKES)
    expect(gm.prompts).to_be_visible()
    gm.select("Pikes")
    expect_in_sight(gm.log.locator(":is(.roll, .result)"))
    expect_in_sight(gm.page.locator("#progress span > i").first)
    gm.page.locator("#progress").hover()
    expect(gm.page.locator("#progress li").nth(4)).to_be_in_viewport(ratio=1)
