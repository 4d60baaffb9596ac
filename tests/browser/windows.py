"""Opens pages, and notes anything that no page should ever do."""

import time
from urllib.parse import urlsplit

PATIENCE_MS = 10_000

LAPTOP = {"viewport": {"width": 1400, "height": 860}}
TV = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}

THROW_ON_VIOLATION = """
document.addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`);
});
"""

# A test's next click comes sooner than any person's, and would pass for half of a double click.
SEPARATE_CLICKS = """
addEventListener("pointerdown", () => {
  if (!sessionStorage.getItem("clicks-as-timed")) sessionStorage.removeItem("last-click");
}, { capture: true });
"""

# Playwright's clock belongs to the whole browser, and cannot be taken out again.
HAS_TESTS_CLOCK = "!String(setTimeout).includes('setTimeout() { [native code] }')"


class Windows:
    def __init__(self, browser, origin):
        self.browser = browser
        self.origin = origin
        self.contexts = []
        self.faults = []

    def open(self, path, device=LAPTOP, *, animated=False):
        page = self._new_page(device)
        page.emulate_media(reduced_motion="no-preference" if animated else "reduce")
        page.on("websocket", self._check_origin)
        page.goto(path)
        return page

    def close(self):
        """Returns the faults."""
        self._close_pages()
        faults, self.faults = self.faults, []
        return faults

    def _new_page(self, device):
        """Each page has a browser to itself, since a tab in the background is slowed down."""
        idle = (c for kind, c in self.contexts if kind == device and not self._pages_of(c))
        return (next(idle, None) or self._new_context(device)).new_page()

    def _pages_of(self, context):
        return context.pages

    def _close_pages(self):
        while self.contexts:
            _, context = self.contexts.pop()
            context.close()

    def _new_context(self, device):
        context = self.browser.new_context(base_url=self.origin, **device)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(THROW_ON_VIOLATION)
        context.add_init_script(SEPARATE_CLICKS)
        context.on("weberror", lambda report: self.faults.append(report.error.stack))
        context.on("request", self._check_origin)
        context.on("response", self._check_status)
        self.contexts.append((device, context))
        return context

    def _check_origin(self, request):
        if urlsplit(request.url).netloc != urlsplit(self.origin).netloc:
            self.faults.append(f"A request to another origin: {request.url}")

    def _check_status(self, response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            self.faults.append(f"{response.status} from {response.url}")


class ReusedWindows(Windows):
    """Each browser keeps its cache and its process from test to test, but nothing a page stored.

    A spare tab, which stays open, keeps the process running.
    """

    def __init__(self, browser, origin, *, has_pixels):
        super().__init__(browser, origin)
        self.has_pixels = has_pixels
        self.used = set()

    def _new_page(self, device):
        page = super()._new_page(device)
        self.used.add(page.context)
        if not self.has_pixels:
            page.screenshot = _refuse_screenshot
        return page

    def _new_context(self, device):
        context = super()._new_context(device)
        context.new_page().goto("/health")
        return context

    def _pages_of(self, context):
        return context.pages[1:]

    def _close_pages(self):
        while self.used:
            context = self.used.pop()
            for page in self._pages_of(context):
                page.close()
            context.set_offline(False)
            context.clear_permissions()
            context.pages[0].evaluate("localStorage.clear()")
            if context.pages[0].evaluate(HAS_TESTS_CLOCK):
                self.contexts = [pair for pair in self.contexts if pair[1] is not context]
                context.close()


def _refuse_screenshot(**_):
    raise RuntimeError("It would be blank. Give the test the `pixels` fixture.")


def eventually(page, read, expected):
    """Polls like Playwright's `expect`, for values that no locator holds."""
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while (found := read()) != expected and time.monotonic() < deadline:
        page.wait_for_timeout(15)
    assert found == expected, f"Expected {expected}, found {found}"
