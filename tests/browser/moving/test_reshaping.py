"""Single squares, front ranks and presets."""

from playwright.sync_api import expect

from tests.browser.game import PIKES, RAIDERS, block
from tests.browser.windows import eventually


def extent(squares):
    xs, ys = zip(*squares, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def test_the_reshape_tool_moves_one_square_unless_that_splits_the_troop(gm):
    gm.take_tool("Reshape")
    gm.drag((3, 4), (7, 5))
    gm.expect_ghost(set())
    expect(gm.tip).to_contain_text("That would split the troop")

    reshaped = PIKES - {(3, 4)} | {(5, 5)}
    gm.hold((3, 4), (5, 5))
    gm.expect_ghost(reshaped)
    expect(gm.tip).to_contain_text("Move 1 of 8")
    gm.release()
    gm.expect_troop("Pikes", reshaped)


def test_form_line_is_for_the_selected_troop_and_fills_in_behind_the_front_rank(gm):
    gm.select("Pikes")
    gm.take_tool("Form line")
    gm.drag((11, 4), (11, 9))
    expect(gm.tip).to_contain_text("Blocked by Raiders")
    gm.expect_selected("Pikes")
    gm.expect_troop("Raiders", RAIDERS)

    front = block(8, 3, 1, 3)
    gm.hold((8, 3), (8, 5))
    gm.expect_ghost(front | block(7, 3, 1, 3))
    gm.press("f")
    gm.expect_ghost(front | block(9, 3, 1, 3))
    gm.carry((8, 8))
    gm.release()
    gm.expect_troop("Pikes", block(8, 3, 1, 6))


def test_a_preset_is_shown_on_pointing_and_formed_on_clicking(game):
    game.command("move", troop="pikes", squares=sorted(block(3, 3, 3, 4)), override=True)
    gm = game.gm()
    gm.select("Pikes")
    shapes = {}
    gm.unfold("Formation")
    for preset in ("Line", "Column", "Wedge", "Ring", "Block"):
        gm.card.get_by_role("button", name=preset).hover()
        expect(gm.tip).to_contain_text("of 8")
        shapes[preset] = gm.covered_by("#ghost :is(.body, .draft)")
        assert len(shapes[preset]) == 12
        gm.page.mouse.down()
        gm.page.mouse.up()
        gm.expect_troop("Pikes", shapes[preset])
        expect(gm.tip).to_have_count(0)
    assert len({frozenset(shape) for shape in shapes.values()}) == 5
    # The enemy is to the east, so a line runs north to south and a column points at them.
    assert extent(shapes["Line"])[1] > extent(shapes["Line"])[0]
    assert extent(shapes["Column"])[0] > extent(shapes["Column"])[1]


def test_r_turns_and_f_flips_a_troop_that_is_selected_or_in_mid_drag(game):
    def in_corner(squares):
        left, top = map(min, zip(*squares, strict=True))
        return {(x - left, y - top) for x, y in squares}

    def expect_shape(squares):
        eventually(gm.page, lambda: in_corner(gm.squares_of("Bows")), squares)

    hook = {(3, 4), (3, 5), (3, 6), (3, 7), (4, 7), (5, 7)}
    game.move("pikes", hook)
    game.move("bows", {(2, 9), (2, 10), (2, 11), (3, 11)})
    gm = game.gm()
    gm.select("Bows")
    gm.press("f")
    expect_shape({(1, 0), (1, 1), (1, 2), (0, 2)})
    # The second press comes before the first has been answered.
    gm.press("r", "r")
    expect_shape({(0, 0), (0, 1), (0, 2), (1, 0)})

    gm.hold((3, 4), (7, 2))
    gm.press("r")
    gm.expect_ghost({(7, 2), (6, 2), (5, 2), (4, 2), (4, 3), (4, 4)})
    gm.press("f")
    flipped = {(7, 2), (8, 2), (9, 2), (10, 2), (10, 3), (10, 4)}
    gm.expect_ghost(flipped)
    gm.release()
    gm.expect_troop("Pikes", flipped)
