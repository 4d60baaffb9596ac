"""Rolling any formula, for the table's own purposes. It changes nothing in the battle."""

from rules.core.events import Event
from rules.core.formula import Die, parse_formula
from rules.core.scene import AnyScene, Command
from rules.parsing import Name, OptionalText

ROLLER = "roll"
"""The key under which the command's `dice` gives its faces."""


class Rolled(Event, frozen=True, kw_only=True, tag="rolled"):
    is_roll = True
    in_gif = False
    side: str | None
    """The roller's; None for the GM."""
    name: str
    troop: str | None = None
    formula: str
    reason: str
    secret: bool
    faces: tuple[int, ...]
    dice: tuple[Die, ...]
    total: int

    @property
    def text(self) -> str:
        roll = f"{self.name} rolled {self.formula}{' in secret' if self.secret else ''}"
        return f"{roll}: {self.reason}" if self.reason else roll

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop,) if self.troop else ()

    @property
    def purpose(self) -> str:
        return self.reason

    @property
    def account(self) -> str:
        faces = ", ".join(map(str, self.faces))
        return f"{self.total} ({faces})." if faces else f"{self.total}."


class Roll(Command, frozen=True, kw_only=True, tag="roll"):
    formula: str
    reason: OptionalText | None = None
    secret: bool = False
    troop: Name | None = None
    """The troop that rolls. Only those who see it are told."""

    def perform(self, scene: AnyScene) -> None:
        self.roll(scene)

    def roll(self, scene: AnyScene) -> int:
        """Tells of the roll, and returns its total."""
        formula, side = parse_formula(self.formula), scene.actor.side
        name, team = (scene.side(side).name, scene.battle.teams[side]) if side else ("The GM", ())
        is_private = self.secret
        if self.troop:
            troop = scene.commanded(self.troop)
            side, name = troop.side, troop.name
            # Others keep the rolls of set-up in their log, and the troop may yet be hidden.
            is_private = is_private or scene.battle.in_setup
        result = formula.roll(scene.dice, ROLLER)
        scene.tell(
            Rolled(
                side=side,
                name=name,
                troop=self.troop,
                formula=formula.text,
                reason=(self.reason or "").strip(),
                secret=self.secret,
                faces=result.faces,
                dice=result.dice,
                total=result.total,
                known_to=team if is_private else None,
            )
        )
        return result.total
