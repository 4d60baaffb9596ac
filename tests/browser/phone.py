"""The same page, worked with fingers."""

from tests.browser.board import Board

FLING_MS = 120


class Phone(Board):
    def __init__(self, page):
        super().__init__(page)
        self.devtools = page.context.new_cdp_session(page)

    def hold(self, start, *path):
        self._touch("touchStart", self.at(start))
        self.carry(*path)

    def carry(self, *path):
        for square in path:
            self._touch("touchMove", self.at(square))

    def release(self):
        # A finger that leaves at speed starts a fling, and the next tap would only stop that.
        self.page.wait_for_timeout(FLING_MS)
        self._touch("touchEnd")

    def click(self, square):
        self.page.touchscreen.tap(*self.at(square))

    def pinch(self, square, start, end):
        """Two fingers either side of a square, from one gap in pixels to another."""
        x, y = self.at(square)
        for kind, gap in (("touchStart", start), ("touchMove", end)):
            self._touch(kind, (x - gap / 2, y), (x + gap / 2, y))
        self.release()

    def take_tool(self, name):
        self.page.locator("#rail").get_by_role("button", name=name).tap()

    def add_finger(self, held, point):
        """A second finger lands on a point of the screen, while the first is on a square."""
        self._touch("touchStart", self.at(held), point)

    def _touch(self, kind, *fingers):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
