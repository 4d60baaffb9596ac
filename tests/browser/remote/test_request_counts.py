"""How many requests a gesture or a push costs."""

from playwright.sync_api import expect

from tests.browser.game import BOWS, PIKES, block


def record_requests(board):
    """The last part of the path of each request that the page makes from here on."""
    paths = []
    board.page.on(
        "request", lambda request: paths.append(request.url.split("?")[0].strip("/").split("/")[-1])
    )
    return paths


def test_a_drop_is_one_request_and_says_so_if_the_troop_has_gone(game, gm):
    gm.hold((3, 5), (6, 5))
    expect(gm.tip).to_contain_text("Move 3 of 8")
    paths = record_requests(gm)
    gm.release()
    gm.expect_troop("Pikes", block(6, 4, 2, 3))
    assert (paths.count("plan"), paths.count("commands")) == (0, 1)

    game.command("undo")
    gm.expect_troop("Pikes", PIKES)
    gm.hold((3, 5), (6, 5))
    expect(gm.tip).to_contain_text("Move 3 of 8")
    game.command("remove_troop", troop="pikes")
    expect(gm.troop("Pikes")).to_have_count(0)
    with gm.page.expect_response("**/commands"):
        gm.release()
    gm.expect_ghost(set())
    expect(gm.tip).to_have_text("That troop is no longer on the field")


def test_a_push_does_not_reload_the_card_when_nothing_is_selected(game, gm):
    expect(gm.card).to_contain_text("Drag a troop")
    paths = record_requests(gm)
    game.move("pikes", block(6, 4, 2, 3))
    gm.expect_troop("Pikes", block(6, 4, 2, 3))
    gm.click(min(BOWS))
    expect(gm.card.get_by_role("heading", name="Bows")).to_be_visible()
    assert paths.count("card") == 1


def test_a_push_reloads_a_troops_card_only_if_it_may_have_changed(game):
    game.command("edit_troop", troop="wolves", changes={"hidden": True})
    player = game.player("blue")
    player.select("Pikes")
    paths = record_requests(player)
    game.command("edit_troop", troop="wolves", changes={"discipline": 9})
    game.command("rename", name="Renamed")
    expect(player.page.locator("body")).to_have_attribute("data-version", str(game.version))
    game.command("edit_troop", troop="pikes", changes={"name": "Spears"})
    expect(player.card.get_by_role("heading", name="Spears")).to_be_visible()
    assert paths.count("card") == 1
