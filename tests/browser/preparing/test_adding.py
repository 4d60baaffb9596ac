"""New troops and figures."""

from playwright.sync_api import expect

from tests.browser.game import PIKES, block
from tests.browser.windows import eventually


def test_troops_are_dragged_out_or_painted_and_the_one_after_a_reserve_is_not_held_back(gm):
    form = gm.page.locator("#new-troop")
    gm.take_tool("Add troop")
    gm.drag((15, 2), (17, 3))
    expect(gm.coach).to_contain_text("6 squares")
    expect(form.get_by_label("Name")).to_be_focused()
    gm.page.keyboard.type("Ogres")
    form.get_by_label("Side").select_option("The Horde")
    form.get_by_label("Talent").fill("7")
    gm.press("Enter")
    gm.expect_troop("Ogres", block(15, 2, 3, 2))
    gm.expect_stats("Ogres", 7, 16, 4)
    gm.expect_ghost(set())

    gm.click((15, 12))
    gm.drag((16, 12), (17, 12), (17, 14))
    gm.page.keyboard.type("Trolls")
    gm.press("Enter")
    gm.expect_troop("Trolls", block(15, 12, 3, 1) | block(17, 12, 1, 3))
    expect(gm.troop("Trolls")).to_have_attribute("data-colour", "red")

    gm.expect_ghost(set())
    gm.drag((7, 12), (9, 13))
    form.get_by_label("Arrives").select_option("5")
    form.get_by_label("Name").fill("Relief")
    gm.press("Enter")
    expect(form.get_by_label("Name")).to_have_value("")
    expect(form.get_by_label("Arrives")).to_have_value("")


def test_a_refused_troop_keeps_its_footprint_and_form_and_another_is_copied_and_removed(gm):
    form = gm.page.locator("#new-troop")
    gm.take_tool("Add troop")
    gm.drag((6, 4), (4, 4))
    form.get_by_label("Name").fill("Levy")
    gm.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("Pikes")
    gm.click((4, 4))
    form.get_by_role("button", name="Add troop").click()
    gm.expect_troop("Levy", block(5, 4, 2, 1))

    gm.expect_ghost(set())
    gm.take_tool("Move")
    gm.select("Pikes")
    gm.unfold("Edit, copy or remove")
    gm.button("Duplicate").click()
    gm.expect_stats("Pikes 2", 4, 16, 4)
    assert len(gm.squares_of("Pikes 2") - PIKES) == 6
    gm.button("Remove").click()
    gm.expect_troop("Pikes", set())
    expect(gm.troop("Pikes 2")).to_be_visible()


def test_a_figure_is_placed_dragged_and_removed(gm):
    def expect_figure(*squares):
        eventually(gm.page, lambda: gm.covered_by("#figures circle"), set(squares))

    gm.take_tool("Figure")
    gm.click((7, 9))
    gm.page.locator("#new-figure").get_by_label("Name").fill("Maud")
    gm.press("Enter")
    expect_figure((7, 9))
    gm.expect_ghost(set())
    gm.take_tool("Move")

    gm.drag((7, 9), (-0.7, 9))
    expect(gm.tip).to_contain_text("off the map")
    gm.drag((7, 9), (22, 1))
    expect_figure((22, 1))
    expect(gm.card).to_contain_text("Maud")
    gm.button("Remove").click()
    expect_figure()
