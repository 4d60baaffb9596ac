"""The Map tool: pictures, their alignment, brushes and size."""

import pytest
from playwright.sync_api import expect

from battlemap.render.ground_themes import WINTER
from tests.browser.game import Game, block, troop
from tests.browser.sample_files import drop, picture, universal_vtt
from tests.browser.windows import eventually


def open_map_tool(game):
    gm = game.gm()
    gm.take_tool("Map")
    expect(gm.button("Forest")).to_be_visible()
    return gm


def walls_and_doors(game):
    def edge(squares):
        return tuple(sorted(map(tuple, squares)))

    state = game.state
    doors = {edge(door["between"]) for door in state["doors"]}
    return {edge(wall) for wall in state["walls"]} - doors, doors


def test_a_rough_drag_over_printed_squares_aligns_the_grid(server, windows):
    game = Game(server, windows, troops=[])
    gm = open_map_tool(game)
    with gm.page.expect_file_chooser() as chooser:
        gm.page.get_by_text("Choose a map file").click()
    data = picture(1200, 800, square=69.5, left=20, top=33)
    chooser.value.set_files({"name": "keep.png", "mimeType": "image/png", "buffer": data})
    gm.button("Or drag over").click()
    before = game.state["backdrop"]

    def spot(x, y):
        scale = before["width"] / 1200
        return before["x"] + x * scale - 0.5, before["y"] + y * scale - 0.5

    gm.drag(spot(20 + 4 * 69.5, 33 + 3 * 69.5), spot(24 + 7 * 69.5, 33 + 6 * 69.5))
    eventually(gm.page, lambda: game.state["backdrop"] != before, True)
    after = game.state["backdrop"]
    square = 1200 / after["width"]
    assert square == pytest.approx(69.5, abs=0.06)
    assert (-after["x"] * square) % square == pytest.approx(20, abs=1)
    assert (-after["y"] * square) % square == pytest.approx(33, abs=1)
    # A second drag would only spoil it.
    expect(gm.button("Or drag over")).to_have_attribute("aria-pressed", "false")


def test_the_grid_is_dimmed_by_quick_keys_a_field_generated_and_a_theme_chosen_for_all(game):
    gm = open_map_tool(game)
    lines = gm.page.locator("#ground-grid rect")
    gm.page.get_by_label("Strength of the grid lines").click()
    expect(lines).to_have_attribute("fill-opacity", "50%")
    gm.press(*["ArrowLeft"] * 4)
    expect(lines).to_have_attribute("fill-opacity", "30%")

    gm.page.get_by_label("Kind of field").select_option("river")
    gm.button("Generate").click()
    expect(gm.page.locator("#ground-water path").first).to_be_attached()
    expect(gm.page.get_by_label("Kind of field")).to_have_value("river")
    gm.press("Control+z")
    expect(gm.page.locator("#ground-water path")).to_have_count(0)

    player = game.player("blue")
    expect(gm.button("Summer")).to_have_attribute("aria-pressed", "true")
    gm.button("Winter").click()
    expect(gm.button("Winter")).to_have_attribute("aria-pressed", "true")
    expect(player.page.locator("#ground > svg")).to_have_attribute("data-colour", WINTER.grass[1])


def test_each_terrain_brush_paints_one_step_to_undo(game):
    gm = open_map_tool(game)
    brushes = gm.page.locator("[data-brush^='terrain ']:not([data-brush$=open])")
    kinds = [name.lower() for name in brushes.all_inner_texts()]
    assert "forest" in kinds
    for kind in kinds:
        gm.button(kind.capitalize()).click()
        gm.drag((14, 1), (16, 1))
        painted = f"#ground-{kind} path"
        eventually(gm.page, lambda path=painted: gm.covered_by(path), block(14, 1, 3, 1))
        gm.press("Control+z")
        expect(gm.page.locator(painted)).to_have_count(0)

    gm.button("Forest").click()
    gm.shift_drag((14, 1), (16, 3))
    gm.button("Open").click()
    gm.click((15, 2))
    eventually(
        gm.page, lambda: gm.covered_by("#ground-forest path"), block(14, 1, 3, 3) - {(15, 2)}
    )
    gm.press("Control+z")
    eventually(gm.page, lambda: gm.covered_by("#ground-forest path"), block(14, 1, 3, 3))


def test_walls_doors_and_labels_are_drawn_erased_and_undone(game):
    gm = open_map_tool(game)
    first, second, third = [((15, y), (16, y)) for y in (2, 3, 4)]

    def expect_edges(walls, doors):
        eventually(gm.page, lambda: walls_and_doors(game), (walls, doors))

    gm.button("Wall").click()
    gm.drag((15.5, 1.5), (15.5, 4.5))
    expect_edges({first, second, third}, set())
    gm.button("Door").click()
    gm.click((15.45, 3))
    expect_edges({first, third}, {second})
    gm.button("Erase wall").click()
    gm.drag((15.5, 1.5), (15.5, 3.5))
    expect_edges({third}, set())
    for walls, doors in [({first, third}, {second}), ({first, second, third}, set()), (set(),) * 2]:
        gm.press("Control+z")
        expect_edges(walls, doors)

    places = gm.page.locator("#ground .place")
    gm.page.get_by_label("Label's text").fill("Old Mill")
    gm.click((15, 12))
    expect(places).to_have_text(["Old Mill"])
    gm.click((15, 12))
    expect(places).to_have_count(0)
    gm.press("Control+z")
    expect(places).to_have_text(["Old Mill"])


def test_a_change_that_would_strand_a_troop_names_it_and_a_larger_map_comes_into_view(game):
    gm = open_map_tool(game)
    version = game.version
    gm.button("Wall").click()
    gm.drag((3.5, 2.5), (3.5, 7.5))
    expect(gm.toast).to_contain_text("strand Pikes")
    expect(gm.page.locator(".sketch")).to_have_count(0)
    gm.page.get_by_label("Width in squares").fill("18")
    gm.button("Resize").click()
    expect(gm.page.locator("#map-size .error")).to_contain_text("strand Wolves")
    assert game.version == version

    gm.page.get_by_label("Width in squares").fill("48")
    gm.button("Resize").click()
    eventually(gm.page, lambda: game.state["width"], 48)
    expect(gm.page.locator("#ground > svg")).to_have_attribute("width", "4800")
    expect(gm.page.locator("#backdrop .parchment")).to_be_in_viewport(ratio=0.99)
    gm.press("Control+z")
    expect(gm.page.get_by_label("Width in squares")).to_have_value("24")


def test_a_universal_vtt_file_brings_walls_a_door_and_objects(server, windows):
    game = Game(server, windows, troops=[troop("Pikes", "blue", (4, 16, 4), block(2, 5, 2, 1))])
    gm = game.gm()
    drop(gm, "inn.dd2vtt", universal_vtt())
    expect(gm.page.get_by_label("Width in squares")).to_have_value("12")
    door = {((5, 3), (6, 3))}
    assert walls_and_doors(game) == ({((5, y), (6, y)) for y in range(8)} - door, door)

    gm.button("Open the door").click()
    expect(gm.button("Close the door")).to_be_visible()
    assert [door["open"] for door in game.state["doors"]] == [True]
    expect(game.player("blue").page.locator("#doors .handle")).to_have_count(0)

    switch = gm.page.get_by_label("Objects count as walls")
    switch.check()
    eventually(gm.page, lambda: game.state["objects_block"], True)
    switch.uncheck()
    eventually(gm.page, lambda: game.state["objects_block"], False)

    game.move("pikes", block(2, 2, 2, 1))
    gm.expect_troop("Pikes", block(2, 2, 2, 1))
    switch.click()
    expect(gm.page.get_by_role("alert").filter(has_text="strand Pikes")).to_be_visible()
    expect(switch).not_to_be_checked()


def test_a_truncated_picture_is_refused_and_a_whole_ones_marking_is_switched_off(server, windows):
    game = Game(server, windows, troops=[], terrain={"forest": [(2, 2)]})
    gm, version = game.gm(), game.version
    whole = picture(800, 480, square=40)
    drop(gm, "keep.png", whole[: len(whole) // 2])
    expect(gm.toast).to_contain_text("cut short")
    expect(gm.page.locator("#upload")).to_be_hidden()
    assert game.version == version

    drop(gm, "keep.png", whole)
    switch = gm.page.get_by_label("Mark terrain on the picture")
    expect(switch).to_be_checked()
    assert gm.covered_by("#ground-forest path") == {(2, 2)}
    switch.uncheck()
    expect(gm.page.locator("#ground-forest")).to_have_count(0)
