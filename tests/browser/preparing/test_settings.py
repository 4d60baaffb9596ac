"""The battle's name, sides and options."""

from playwright.sync_api import expect


def test_a_refusal_changes_nothing_and_then_sides_and_options_are_changed_together(game, gm):
    before = game.state
    gm.button("Settings").click()
    gm.button("Add a side").click()
    gm.page.keyboard.type("Hill Clans")
    gm.button("Remove this side").first.click()
    gm.button("Save").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("first remove Pikes from it")
    expect(gm.dialog.get_by_role("alert")).to_be_in_viewport()
    gm.button("Cancel").click()
    expect(gm.dialog).to_be_hidden()
    assert game.state == before

    gm.button("Settings").click()
    gm.dialog.get_by_label("Side's name").first.fill("The Crown")
    gm.button("Add a side").click()
    gm.page.keyboard.type("Hill Clans")
    gm.dialog.get_by_label("Stat bonus").select_option("Once a roll")
    gm.button("Save").click()
    expect(gm.dialog).to_be_hidden()
    expect(gm.status).to_contain_text("The Crown to act")
    names = [side["name"] for side in game.state["sides"]]
    assert names == ["The Crown", "The Horde", "Hill Clans"]
    gm.hold((3, 5), (9, 5))
    expect(gm.tip).to_contain_text("3d10 + 24 against 3d10 + 23")
