"""A live page, worked with the mouse and keyboard in terms of squares and troops' names.

What nearly every test does avoids two costs. Each try of an `expect` that fails describes the page
for its message, and `evaluate_all` loads a second copy of Playwright's script into the page.
"""

import json
import re

from playwright.sync_api import expect

from tests.browser.windows import eventually

MIDDLE_OF_SQUARE = """([x, y]) => {
  const toScreen = document.getElementById("board").getScreenCTM();
  const point = new DOMPoint((x + 0.5) * 100, (y + 0.5) * 100).matrixTransform(toScreen);
  return [point.x, point.y];
}"""

COVERED_SQUARES = """(selector) => {
  const toScreen = document.getElementById("board").getScreenCTM();
  const { width, height } = document.querySelector("#ground > svg");
  const covered = [];
  for (const shape of document.querySelectorAll(selector)) {
    const toShape = shape.getScreenCTM().inverse().multiply(toScreen);
    for (let x = 0; x * 100 < width.baseVal.value; x++) {
      for (let y = 0; y * 100 < height.baseVal.value; y++) {
        const middle = new DOMPoint(x * 100 + 50, y * 100 + 50).matrixTransform(toShape);
        if (shape.isPointInFill(middle)) covered.push([x, y]);
      }
    }
  }
  return covered;
}"""

ATTRIBUTES = """([selector, name]) =>
  [...document.querySelectorAll(selector)].map((one) => one.getAttribute(name))"""

WAY_TO = """(control) => {
  if (control.closest("#menu")) return "#open-menu";
  if (control.closest("#shape-tools")) return "[aria-controls=shape-tools]";
  return `#modes [data-mode=${control.dataset.onlyIn}]`;
}"""

PUT_AWAY = {"Armies", "Download", "Keys", "Settings", "Table screen", "View as"}


def _troop_selector(name):
    return f'#troops > [aria-label^="{name},"]'


class Board:
    def __init__(self, page, *, is_live=True):
        self.page = page
        self.announcer = page.locator("#announcer")
        self.card = page.locator("#card")
        self.coach = page.locator("#hint")
        self.connection = page.locator("#connection")
        self.dialog = page.locator("#dialog")
        self.log = page.locator("#log")
        self.markers = page.locator("#marks .clash")
        self.prompts = page.locator("#prompts form")
        self.status = page.locator("#status")
        self.tip = page.locator("#tip:visible")
        self.toast = page.locator("#toast:visible")
        if is_live:
            self.connection.filter(has_text=re.compile("Live")).wait_for(state="attached")

    # Looking

    def troop(self, name):
        return self.page.locator(_troop_selector(name))

    def button(self, name):
        """If it is in the menu or the other mode, that is opened first."""
        if name in PUT_AWAY:
            return self.reach(name)
        return self.page.get_by_role("button", name=re.compile(rf"^{name}\b"))

    def squares_of(self, name):
        lists = self.page.evaluate(ATTRIBUTES, [_troop_selector(name), "data-squares"])
        return {(x, y) for squares in lists for x, y in json.loads(squares)}

    def covered_by(self, selector):
        return {(x, y) for x, y in self.page.evaluate(COVERED_SQUARES, selector)}

    def at(self, square):
        """Where the middle of a square is on the screen."""
        return self.page.evaluate(MIDDLE_OF_SQUARE, square)

    def square_size(self):
        return self.at((1, 0))[0] - self.at((0, 0))[0]

    def expect_troop(self, name, squares):
        eventually(self.page, lambda: self.squares_of(name), squares)

    def expect_ghost(self, squares):
        eventually(self.page, lambda: self.covered_by("#ghost :is(.body, .draft)"), squares)

    def expect_stats(self, name, *stats):
        """A troop's three numbers, or the phrases that describe a company."""
        if isinstance(stats[0], int):
            stats = ["Talent {}, Discipline {}, Morale {}".format(*stats)]
        words = ", ".join(stats)
        expect(self.troop(name)).to_have_attribute("aria-label", re.compile(f", {words},"))

    def expect_selected(self, *names):
        def selected():
            labels = self.page.evaluate(ATTRIBUTES, ["#troops > .selected", "aria-label"])
            return sorted(label.split(",")[0] for label in labels)

        eventually(self.page, selected, sorted(names))

    # Doing

    def hold(self, start, *path):
        """A drag that has not been let go yet."""
        self.page.mouse.move(*self.at(start))
        self.page.mouse.down()
        self.carry(*path)

    def carry(self, *path):
        for square in path:
            self.page.mouse.move(*self.at(square), steps=2)

    def release(self):
        self.page.mouse.up()

    def drag(self, start, *path):
        self.hold(start, *path)
        self.release()

    def shift_drag(self, start, *path):
        self.page.keyboard.down("Shift")
        self.drag(start, *path)
        self.page.keyboard.up("Shift")

    def click(self, square):
        self.page.mouse.click(*self.at(square))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def select(self, name):
        self.click(min(self.squares_of(name)))
        self.card.get_by_role("heading", name=name).wait_for()

    def push(self, control):
        control.click()

    def reach(self, name):
        """Brings a tool or an item of the menu into sight as a user would, and returns it."""
        controls = self.page.locator(":is(#rail, #shape-tools, #menu) :is(a, button, label)")
        control = controls.filter(has_text=re.compile(f"^{name}"))
        if not control.is_visible():
            self.push(self.page.locator(control.evaluate(WAY_TO)))
        return control

    def take_tool(self, name):
        self.push(self.reach(name))

    def switch_on(self, name):
        self.reach(name).get_by_role("switch", include_hidden=True).check()

    def switch_off(self, name):
        self.reach(name).get_by_role("switch", include_hidden=True).uncheck()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()

    def take_damage(self, placed, owed):
        self.prompts.get_by_role("button").filter(has_text=f"Take {placed} of {owed}").click()

    def roll(self, **dice):
        """Types real dice into the open form, for each troop by name."""
        for name, faces in dice.items():
            self.dialog.get_by_label(name).fill(faces)
        self.dialog.get_by_role("button", name="Roll").click()
