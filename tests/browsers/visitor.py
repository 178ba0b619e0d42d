"""A person with a mouse at a browser that takes WebDriver's commands."""

from .drivers import patiently

FIND = """
const [selector, name] = arguments;
const found = [...document.querySelectorAll(selector)].findLast((each) =>
    (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith(name) &&
    each.getClientRects().length && !each.matches(":disabled, [aria-disabled=true]"));
if (!found || found.closest("[inert]") || document.querySelector("dialog.busy")) return null;
found.scrollIntoView({block: "center"});
const {x, y, width, height} = found.getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""
ON_SCREEN = """
const board = document.querySelector(".viewport .board");
scrollTo(0, 0);
const place = ([x, y]) => new DOMPoint(100 * x, 100 * y).matrixTransform(board.getScreenCTM());
return arguments[0].map(place).map(({x, y}) => [x, y]);
"""
SIGNS = """
return [...document.querySelectorAll(`.viewport text.${arguments[0]}:not(.clue)`)].map((sign) => [
    ...["y", "x"].map((axis) => Math.floor(sign.getAttribute(axis) / 100)),
    Number(sign.textContent),
]);
"""


class Visitor:
    def __init__(self, send):
        self.send = send
        send("SetWindowRect", width=1100, height=850)

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def open(self, url):
        self.send("Navigate", url=url)

    def reload(self):
        self.send("Refresh")

    @property
    def text(self):
        return self.run("return document.body.innerText")

    def sees(self, text):
        try:
            patiently(lambda: text in self.text, text)
        except AssertionError as error:
            raise AssertionError(f"{error}; the page says {self.text!r}") from None

    def press(self, *names, among="button, a"):
        for name in names:
            self._mouse([patiently(lambda name=name: self.run(FIND, among, name), name)])

    def drag(self, *points):
        """Each is across and down from the grid's corner, in cells. One alone is a click."""
        self._mouse(self.run(ON_SCREEN, points))

    def enter(self, row, col, digit):
        self.drag((col + 0.5, row + 0.5))
        self.types(str(digit))

    def types(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def fill(self, selector, text):
        """A file's input takes its path."""
        [id] = self.run("return document.querySelector(arguments[0])", selector).values()
        self.send("ElementSendKeys", id=id, text=str(text))

    def signs(self, kind):
        """The (row, col, digit) of each sign of this class on the board."""
        return set(map(tuple, self.run(SIGNS, kind)))

    def _mouse(self, places):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[mouse | {"actions": [first, down, *rest, up]}])
