"""What else a unit's card does."""

from playwright.sync_api import expect


def tile(board, name):
    return board.card.locator(".tiles > div", has_text=name).locator("b")


def test_a_charm_is_written_by_the_gm_and_switched_by_the_player_as_is_an_anima(game, gm):
    player = game.player("blue")
    gm.unfold("More")
    gm.unfold("Add or edit Charms")
    gm.button("Add a Charm").click()
    gm.page.keyboard.type("Sunlit Edge")
    gm.card.get_by_label("Amount").last.fill("+4")
    gm.card.get_by_label("Added to").select_option("damage")
    gm.button("Save Charms").click()

    expect(tile(player, "Damage")).to_have_text("5")

    # Saving an edit leaves on a Charm that was switched on meanwhile.
    expect(gm.button("Sunlit Edge")).to_have_text("Off")
    expect(gm.card.locator("[data-touched]")).to_have_count(0)
    gm.card.locator("#charms-box").get_by_label("Amount").fill("6")
    player.button("Sunlit Edge").click()
    for board in (player, gm):
        expect(tile(board, "Damage")).to_have_text("9")
    gm.button("Save Charms").click()
    for board in (player, gm):
        expect(tile(board, "Damage")).to_have_text("11")

    player.button("Anima").click()
    expect(gm.troop("Hero")).to_contain_class("anima")
    gm.button("End the Turn").click()
    expect(gm.status).to_contain_text("Turn 2")
    player.page.locator("#strip").get_by_role("button", name="Hero").click()
    expect(player.button("Sunlit Edge")).to_have_text("Off")
    player.button("Anima").click()
    expect(gm.troop("Hero")).not_to_contain_class("anima")


def test_squads_are_reordered_and_a_virtue_and_group_work_are_rolled(game, gm):
    gm.select("Watch")
    gm.unfold("More")
    gm.unfold("Squads: 3 of 3")
    gm.button("Move Third up").click()
    expect(gm.card.locator(".squad")).to_contain_text(["First", "Third", "Second"])
    expect(gm.card.locator(".squad").last).to_contain_text("falls next")

    gm.switch_on("Real dice")
    gm.unfold("Roll a Virtue")
    virtue = gm.card.locator("#virtue-box")
    virtue.get_by_label("Pool").select_option("conviction")
    virtue.get_by_label("Difficulty").fill("3")
    virtue.get_by_role("button", name="Roll").click()
    gm.roll(Watch="10 7")
    expect(gm.log.locator(".entry").first).to_contain_text("Watch rolled Conviction")
    expect(gm.log.locator(".result").first).to_have_text("Passed")

    gm.unfold("Roll group work")
    gm.card.get_by_label("Dice each").fill("2")
    gm.button("Roll for Scope").click()
    gm.roll(Watch="7 7  7 2  10 3")
    expect(gm.log).to_contain_text("Quality 2, Scope 2")

    gm.unfold("Set status")
    gm.button("Disorganized").click()
    expect(gm.troop("Watch")).to_contain_class("disorganized")

    game.command("end_turn")
    game.command("end_turn")
    gm.expect_selected("Reavers")


def test_the_commander_of_a_destroyed_oversized_company_is_offered_as_a_hero(game, gm):
    gm.select("Legion")
    gm.unfold("Damage or heal")
    gm.card.get_by_label("Amount").fill("195")
    gm.card.get_by_label("Reason").fill("A landslide")
    gm.card.get_by_role("button", name="Damage", exact=True).click()
    expect(gm.page.get_by_role("heading", name="Varro survives")).to_be_in_viewport()
    gm.button("Field as a hero").click()
    gm.expect_stats("Varro", "3/3 health")
    expect(gm.page.locator("#strip")).to_contain_text("Varro")
    expect(gm.page.locator("#prompts > *")).to_have_count(0)
