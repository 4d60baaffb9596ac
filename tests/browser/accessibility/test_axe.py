"""axe finds nothing serious on any page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES
from tests.browser.replay.replay import Replay
from tests.browser.windows import TV

SERIOUS = """async (part) => {
  const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run(part ?? document, { rules, resultTypes: ["violations"] });
  return violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
DIALOGS = {
    "Share": "Share this battle",
    "Table screen": "Table screen",
    "Armies": "Add an army",
    "Settings": "Battle settings",
    "View as": "View",
    "Download": "Download",
    "Keys": "Keys",
}


def expect_accessible(page, part=None):
    """With every box unfolded."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.locator("details").evaluate_all("(all) => all.forEach((box) => box.open = true)")
    violations = page.evaluate(SERIOUS, part)
    assert not violations, "\n".join([page.url, *violations])


@pytest.fixture
def troops(game):
    """With a roll undone, another standing, and damage owed."""
    game.move("pikes", CHARGING_PIKES)
    game.command("shoot", troop="bows", target="raiders")
    game.command("undo")
    dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
    game.command("fight", troop="pikes", target="raiders", dice=dice)
    return game


@pytest.fixture
def companies(companies):
    """With a troop that is done, and an attack in the log."""
    companies.command("end_turn")
    dice = {"watch": [7, 8, 10, 2, 2, 2]}
    companies.command("attack", troop="watch", targets={"reavers": 3}, dice=dice)
    return companies


def test_the_pages_outside_a_battle(server, game, windows):
    page = windows.open("/")
    expect_accessible(page)
    for path in (f"/host/{server.host_key}/", "/rules/", "/rules/companies/", "/b/nothing/"):
        page.goto(path)
        expect_accessible(page)
    expect_accessible(windows.open("/tv", TV))


@pytest.mark.parametrize(("rules", "name"), [("troops", "Bows"), ("companies", "Reavers")])
def test_the_gms_board_and_its_panels(request, rules, name):
    gm = request.getfixturevalue(rules).gm()
    expect(gm.prompts).to_have_count(int(rules == "troops"))
    gm.select(name)
    expect_accessible(gm.page)
    for key, heading in [("a", "New troop"), ("c", "New figure"), ("t", "Map")]:
        gm.press(key)
        expect(gm.page.locator("#tool-panel").get_by_role("heading", name=heading)).to_be_visible()
        expect_accessible(gm.page, "#tool-panel, #hint")


def test_every_dialog(game, gm):
    game.stage(camera="life_size")
    game.move("pikes", CHARGING_PIKES)
    for button, title in DIALOGS.items():
        gm.button(button).first.click()
        expect(gm.page.locator("#dialog-title")).to_contain_text(title)
        expect_accessible(gm.page, "#dialog")
        gm.press("Escape")
    gm.reach("Real dice")
    expect_accessible(gm.page, "#menu")
    gm.switch_on("Real dice")
    gm.take_tool("Redraw")
    expect_accessible(gm.page, "#notices, #shape-tools")
    gm.markers.click()
    expect(gm.dialog.get_by_label("Pikes")).to_be_visible()
    expect_accessible(gm.page, "#dialog")


@pytest.mark.parametrize("rules", ["troops", "companies"])
def test_a_phone_a_watcher_the_table_and_the_replay(request, rules):
    game = request.getfixturevalue(rules)
    for board in (game.phone("red"), game.watcher()):
        board.press("n")
        expect(board.card.locator(".summary")).to_be_attached()
        expect_accessible(board.page)
    expect_accessible(game.table().page)
    replay = Replay(game, game.keys["gm"])
    replay.scrub_to(replay.last)
    expect_accessible(replay.page)
