"""Making a link for one player."""


def give(gm, player, piece):
    """Share must be open. Returns the player's address."""
    form = gm.dialog.locator("form[hx-post='share/give/']")
    gm.unfold("to one player")
    form.get_by_role("textbox").fill(player)
    form.get_by_label(piece).check()
    form.get_by_role("button", name="Give troops").click()
    link = gm.dialog.locator("section", has_text=player).get_by_role("link", name="Open here")
    return link.get_attribute("href")
