"""What can be taken away from a battle, and brought back."""

import csv
import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import PIKES, SKIRMISH, Game, block
from tests.browser.sample_files import download, drop, is_grass, picture


def test_the_picture_the_roster_and_the_whole_battle(server, windows):
    # A small field, because the time to draw its picture goes by its area.
    places = [PIKES, block(0, 0, 2, 2), block(7, 0, 2, 3), block(10, 0, 2, 2)]
    pairs = zip(SKIRMISH["troops"], places, strict=True)
    troops = [troop | {"squares": sorted(squares)} for troop, squares in pairs]
    game = Game(server, windows, width=12, height=8, troops=troops)
    game.command("start")
    gm = game.gm()
    drop(gm, "moor 12x8.png", picture(240, 160))
    expect(gm.button("Align")).to_be_visible()
    gm.take_tool("Download")

    name, data = download(gm, "The map as a picture")
    image = Image.open(io.BytesIO(data)).convert("RGB")
    square = image.width / 12
    assert name == "Skirmish.png"
    assert is_grass(image.getpixel((9.5 * square, 6.5 * square)))
    assert not is_grass(image.getpixel((3.5 * square, 4.5 * square)))

    for link, names in [("The roster", "Pikes Bows Raiders Wolves"), ("Harrow only", "Pikes Bows")]:
        rows = csv.DictReader(io.StringIO(download(gm, link)[1].decode("utf-8-sig")))
        assert [row["Name"] for row in rows] == names.split()

    name, data = download(gm, "The whole battle")
    home = windows.open(f"/host/{server.host_key}/")
    chooser = home.get_by_label("Open a file")
    chooser.set_input_files({"name": name, "mimeType": "application/zip", "buffer": data[:200]})
    expect(home.locator("#toast")).to_be_visible()
    chooser.set_input_files({"name": name, "mimeType": "application/zip", "buffer": data})
    copy = Board(home)
    key = home.locator("body").get_attribute("data-key")
    assert key != game.keys["gm"]
    assert server.state(key) == game.state
    expect(copy.log).to_have_text(gm.log.text_content())


def test_a_player_is_offered_neither_the_roster_nor_the_whole_battle(game):
    harrow = game.player("blue")
    harrow.take_tool("Download")
    to_print = ["The field to print", "On parchment", "as on the board", "plain"]
    offered = ["The map as a picture", *to_print, "After-action report", "Animated GIF"]
    expect(harrow.dialog.get_by_role("link")).to_have_text(offered)
