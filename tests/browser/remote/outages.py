"""The ways to cut a page off. Each gives the page, and lasts until its block ends."""

from contextlib import contextmanager

# Playwright keeps every page visible, and a visible page cannot be frozen.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@contextmanager
def silent_drop(game, proxy):
    page = game.player("blue").page
    proxy.cut()
    yield page
    proxy.restore()


@contextmanager
def sleeping_tab(game, proxy):
    """Its connections die while it sleeps, as a pocketed phone's do."""
    page = game.player("blue").page
    devtools = page.context.new_cdp_session(page)
    page.evaluate(SET_HIDDEN, True)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    proxy.cut()
    yield page
    proxy.restore()
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    page.evaluate(SET_HIDDEN, False)


@contextmanager
def late_socket(game, proxy):
    proxy.hold_sockets()
    yield game.windows.open(f"/b/{game.keys['sides']['blue']}/")
    proxy.restore()


@contextmanager
def restart(game, proxy):
    """The page is kept from the new server too, so that it is sure to miss what happens there."""
    page = game.player("blue").page
    proxy.turn_away()
    game.server.restart()
    yield page
    proxy.restore()


OUTAGES = [silent_drop, sleeping_tab, late_socket, restart]
