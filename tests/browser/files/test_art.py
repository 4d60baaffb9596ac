"""Giving banners and portraits from the page."""

import base64

from playwright.sync_api import expect

from tests.browser.sample_files import HOLDING_FILE, picture

FILE = {"name": "arms.png", "mimeType": "image/png", "buffer": picture(60, 90)}


def drop_on(board, square, name="arms.png", data=FILE["buffer"]):
    """On whatever is topmost at that square."""
    held = board.page.evaluate_handle(HOLDING_FILE, [[name, base64.b64encode(data).decode()]])
    top = board.page.evaluate_handle("(at) => document.elementFromPoint(...at)", board.at(square))
    for event in ("dragover", "drop"):
        top.dispatch_event(event, {"dataTransfer": held})


def choose(board, button):
    with board.page.expect_file_chooser() as chooser:
        button.press("Enter")
    chooser.value.set_files(FILE)


def test_a_dropped_picture_is_a_banner_or_portrait_and_reaches_the_table(game, gm):
    table = game.table()
    game.command("add_figure", name="Seren", square=[0, 0])
    expect(gm.page.locator("[data-figure]")).to_be_visible()
    with table.page.expect_response("**/art/*.webp") as fetched:
        drop_on(gm, min(gm.squares_of("Pikes")))
    assert fetched.value.status == 200
    expect(table.troop("Pikes").locator("image")).to_be_visible()
    drop_on(gm, (0, 0))
    expect(table.page.locator("[data-figure] image")).to_be_visible()
    drop_on(gm, (0, 0), "notes.pdf", b"%PDF")
    expect(gm.page.locator("#toast")).to_contain_text("That is a PDF document")
    assert game.state["backdrop"] is None


def test_banners_are_chosen_and_removed_on_the_card_and_in_settings_without_losing_edits(gm):
    gm.select("Pikes")
    gm.unfold("Edit")
    choose(gm, gm.button("Choose a banner"))
    expect(gm.card.locator("img.art")).to_have_js_property("naturalWidth", 256)
    gm.button("Remove banner").click()
    expect(gm.troop("Pikes").locator("image")).to_have_count(0)

    gm.take_tool("Settings")
    name = gm.dialog.get_by_label("Name", exact=True)
    name.fill("Not saved yet")
    gm.unfold("Banners")
    side = gm.dialog.locator("[role=group][data-art-of='side=blue']")
    choose(gm, side.get_by_role("button", name="Choose a banner"))
    expect(side.locator("img")).to_have_js_property("naturalWidth", 256)
    expect(gm.troop("Pikes").locator("image")).to_have_count(1)
    side.get_by_role("button", name="Remove banner").click()
    expect(side.locator("img")).to_have_count(0)
    expect(name).to_have_value("Not saved yet")
