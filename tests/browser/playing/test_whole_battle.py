"""A battle from set-up to victory, as the GM, a player and the table screen see it."""

from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, PIKES, RAIDERS, Game, block


def test_a_battle_is_fought_to_a_winner_on_three_screens(server, windows):
    game = Game(server, windows)
    gm = game.gm(animated=True)
    horde = game.player("red", animated=True)
    table = game.table(animated=True)
    screens = (gm, horde, table)

    def all_show(name, squares):
        for screen in screens:
            screen.expect_troop(name, squares)

    def all_say(selector, words):
        for screen in screens:
            expect(screen.page.locator(selector).first).to_contain_text(words)

    # The GM deploys the Wolves, and starts.
    all_say("#status", "Set-up")
    gm.drag((20, 9), (13, 9))
    all_show("Wolves", block(13, 9, 2, 2))
    gm.button("Start battle").click()
    all_say("#status", "Round 1")
    all_say("#status", "Harrow to act")
    expect(table.page.get_by_role("button")).to_have_text(["Full screen"])

    # The Bows spread into a file.
    gm.shift_drag((2, 9), (3, 8))
    all_show("Bows", BOWS - {(2, 9)} | {(3, 8)})
    gm.shift_drag((2, 10), (3, 11))
    all_show("Bows", block(3, 8, 1, 4))

    # The Pikes charge. Nobody else sees it until they are let go.
    gm.hold((3, 5), (9, 5))
    expect(gm.tip).to_contain_text("3d10 + 72 against 3d10 + 69")
    assert horde.squares_of("Pikes") == table.squares_of("Pikes") == PIKES
    gm.release()
    all_show("Pikes", CHARGING_PIKES)
    for screen in screens:
        expect(screen.page.locator("#marks .front")).to_have_count(1)

    # They fight, with dice rolled at the table.
    gm.switch_on("Real dice")
    gm.markers.click()
    gm.roll(Pikes="9 4 8", Raiders="2 7 6")
    for screen in screens:
        roll = screen.log.locator(".exchange").first
        expect(roll.locator(".die")).to_have_text(["9", "4", "8", "2", "7", "6"])
        expect(roll.locator(".total")).to_have_text(["93", "84"])
        expect(roll.locator(".result")).to_contain_text("Raiders took 9")
        expect(screen.page.locator("#marks .badge")).to_have_text("−9")
        expect(screen.markers).to_have_count(0)
    all_say("#status", "The Horde to spread damage")

    # Their player spreads the damage, and not quite as suggested.
    expect(horde.status).to_contain_text("Waiting for you")
    horde.button("More on morale").click(click_count=2)
    horde.take_damage(9, 9)
    for screen in screens:
        screen.expect_stats("Raiders", 4, 7, 3)
        expect(screen.page.locator("#marks .badge")).to_have_count(0)
        expect(screen.prompts).to_have_count(0)

    # The Bows shoot the Wolves dead.
    gm.select("Bows")
    assert gm.covered_by("#targets path") == RAIDERS | block(13, 9, 2, 2)
    gm.click((13, 9))
    gm.roll(Bows="10 9 8 7", Wolves="1 2 3 4")
    all_say("#log .exchange .total", "106")
    all_show("Wolves", set())

    # The GM takes the volley back. The log keeps it, struck through.
    expect(gm.dialog).to_be_hidden()  # Shortcuts are off while the dice dialog is open.
    gm.press("Control+z")
    all_show("Wolves", block(13, 9, 2, 2))
    for screen in (gm, horde):
        struck = screen.log.locator(".undone")
        expect(struck.locator(".total")).to_have_text(["106", "82"])
        expect(struck.locator("h3")).to_have_css("text-decoration-line", "line-through")
    expect(table.log.locator(".entry:not(.undone) .total", has_text="106")).to_have_count(0)

    # Redo brings back the very same dice.
    gm.press("Control+Shift+z")
    all_show("Wolves", set())
    all_say("#log .entry:not(.undone) .total", "106")
    expect(horde.log.locator(".undone")).to_have_count(0)

    # The Horde's turn: the Raiders edge away, but still touch.
    gm.button("End turn").click()
    all_say("#status", "The Horde to act")
    horde.drag((12, 4), (12, 3))
    all_show("Raiders", block(11, 3, 2, 3))
    horde.button("Done").click()
    all_say("#status", "The GM ends the round")
    gm.button("End round").click()
    all_say("#status", "Round 2")

    # The second melee ends it.
    gm.markers.click()
    gm.roll(Pikes="5 5", Raiders="5 5")
    all_show("Raiders", set())
    all_say("#banner", "Victory for Harrow")
    all_show("Pikes", CHARGING_PIKES)
