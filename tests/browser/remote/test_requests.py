"""What the page asks the server for, and what it asks for again."""

from playwright.sync_api import expect

from tests.browser.game import block
from tests.browser.sample_files import picture


def test_a_card_is_reloaded_only_for_a_change_that_can_alter_it(game):
    game.command("move", troop="bows", squares=sorted(block(22, 14, 2, 2)), override=True)
    gm, asked = game.gm(), []
    gm.select("Pikes")
    gm.page.on("request", lambda request: "/card/" in request.url and asked.append(request))
    game.command("move", troop="bows", squares=sorted(block(20, 14, 2, 2)), override=True)
    gm.expect_troop("Bows", block(20, 14, 2, 2))
    game.command("move", troop="raiders", squares=sorted(block(5, 4, 2, 3)), override=True)
    expect(gm.card.get_by_role("button", name="Fight")).to_be_visible()
    assert len(asked) == 1

    logged = []
    gm.page.on("console", lambda message: logged.append(message.text))
    gm.page.route("**/card/?*raiders", lambda _: None, times=1)
    with gm.page.expect_request("**/card/?*raiders"):
        gm.click((5, 5))
    with gm.page.expect_event("requestfailed"):
        gm.select("Pikes")
    assert logged == []

    gm.switch_on("Real dice")
    gm.page.route("**/dice/", lambda route: route.fulfill(status=403, body="<h1>Proxy"), times=1)
    gm.button("End round").click()
    expect(gm.dialog.get_by_label("Pikes")).to_be_visible()


def test_a_map_that_is_sent_again_for_want_of_an_answer_makes_one_step(game, gm, tmp_path):
    version, file = game.version, tmp_path / "keep.png"
    file.write_bytes(picture(80, 60))
    gm.take_tool("Map")

    def lose_the_answer(route):
        route.fetch(post_data=file.read_bytes())
        route.abort()

    gm.page.route("**/battle/map?*", lose_the_answer, times=1)
    gm.page.set_input_files("#map-file", file)
    expect(gm.page.locator("#toast")).to_contain_text("connection was lost")
    with gm.page.expect_response("**/battle/map?*") as again:
        gm.page.set_input_files("#map-file", file)
    assert (again.value.status, game.version) == (200, version + 1)
