"""The odds under each target, while attacks are shared out."""

from playwright.sync_api import expect

from tests.browser.game import block


def test_each_targets_odds_follow_its_share(game, gm):
    game.move("watch", block(4, 4, 3, 3))
    gm.expect_troop("Watch", block(4, 4, 3, 3))
    gm.select("Watch")
    odds = gm.card.locator("[data-share-odds]")
    expect(odds).to_contain_text(["With 3 on them", "With 3 on them"])
    gm.click((7, 4))
    gm.click((5, 7))
    expect(odds).to_contain_text(["With 2 on them", "With 1 on them"])
    expect(gm.page.locator("#overlay [data-share-of]")).to_have_text(["2", "1"])


def test_in_a_short_window_the_card_shows_the_target_that_was_clicked(game):
    game.move("watch", block(4, 4, 3, 3))
    gm = game.gm(device={"viewport": {"width": 1366, "height": 560}})
    gm.select("Watch")
    for square, name in (((5, 7), "Mob"), ((7, 4), "Reavers")):
        gm.click(square)
        expect(gm.card.get_by_label(f"Attacks on {name}")).to_be_in_viewport(ratio=0.9)
        odds = gm.card.locator(f"[data-share-odds*='target={name.lower()}']")
        expect(odds).to_be_in_viewport(ratio=0.9)
