"""The odds under each target, while attacks are shared out."""

from playwright.sync_api import expect

from tests.browser.game import block


def test_each_targets_odds_follow_its_share_and_come_into_a_short_windows_view(game):
    game.move("watch", block(4, 4, 3, 3))
    gm = game.gm(device={"viewport": {"width": 1366, "height": 560}})
    gm.select("Watch")
    all_odds = gm.card.locator("[data-share-odds]")
    expect(all_odds).to_contain_text(["With 3 on them", "With 3 on them"])
    for square, name in (((5, 7), "Mob"), ((7, 4), "Reavers")):
        gm.click(square)
        expect(gm.card.get_by_label(f"Attacks on {name}")).to_be_in_viewport(ratio=0.9)
        odds = gm.card.locator(f"[data-share-odds*='target={name.lower()}']")
        expect(odds).to_be_in_viewport(ratio=0.9)
    expect(all_odds).to_contain_text(["With 1 on them", "With 2 on them"])
    expect(gm.page.locator("#overlay [data-share-of]")).to_have_text(["1", "2"])
