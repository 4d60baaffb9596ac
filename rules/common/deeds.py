"""A character's deed: harming, healing or boosting a troop, once a round."""

from msgspec.structs import replace

from rules.common.boosts import Boost, give_boost
from rules.common.durations import for_rounds
from rules.common.figures import FigureEvent, commanded_figure, put_figure, update_record
from rules.common.gm_damage import unhurt_refusal
from rules.common.rounds import play_on
from rules.core.battle import AnyBattle
from rules.core.deed import Deed
from rules.core.events import TroopEvent
from rules.core.figure import Figure
from rules.core.figure_records import record_of
from rules.core.formula import Die
from rules.core.scene import AnyScene, Command, Scene
from rules.core.unit import Unit
from rules.errors import Illegal, Malformed, objection
from rules.grid.sight import gap
from rules.grid.squares import Formation
from rules.parsing import Name


class DeedDone(FigureEvent, frozen=True, kw_only=True, tag="deed"):
    wording = "{name} used {deed} on {target_name}"
    is_roll = True
    effect = "no_fight"
    side: str | None
    deed: str
    kind: str
    target: str
    target_name: str
    formula: str
    faces: tuple[int, ...]
    dice: tuple[Die, ...]
    total: int
    result: str

    @property
    def purpose(self) -> str:
        return self.deed

    @property
    def account(self) -> str:
        faces = ", ".join(map(str, self.faces))
        dice = f"{self.formula} rolled {self.total} ({faces}). " if faces else ""
        return f"{dice}{self.result}."

    @property
    def blows(self) -> dict[str, int]:
        return {self.target: self.total} if self.kind == "harm" and self.total > 0 else {}

    @property
    def troops(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*super().troops, self.target)))


class Restored(TroopEvent, frozen=True, kw_only=True, tag="restored"):
    """For the map, and for those who see the troop but not its healer."""

    wording = "{name} regained {amount}"
    in_log = in_report = False
    effect = "heal"
    amount: int


class FigureRevealed(FigureEvent, frozen=True, tag="figure_revealed"):
    wording = "{name} came out of hiding"


class DoDeed(Command, frozen=True, kw_only=True, tag="deed"):
    """A character has no turn of its own, so it may act at any time in the round."""

    figure: Name
    deed: Name
    target: Name

    def perform(self, scene: AnyScene) -> None:
        figure = commanded_figure(scene, self.figure)
        deed, target = deed_named(figure, self.deed), scene.living(self.target)
        scene.require_started()
        check_can_do(scene.battle, figure, deed)
        check_target(scene.battle, figure, deed, target)
        play_on(scene)
        used = record_of(scene.battle, figure).used
        used = {**used, deed.name: used.get(deed.name, 0) + 1}
        update_record(scene, figure, used=used, acted=True, origin=None)
        if deed.is_hostile:
            _reveal(scene, figure, target.side)
        _roll(scene, figure, deed, scene.battle.troops[target.id])


def deed_named(figure: Figure, name: str) -> Deed:
    for deed in figure.deeds:
        if deed.name.casefold() == name.casefold():
            return deed
    raise Malformed("unknown_deed", f"There is no deed “{name}” for {figure.name}.")


def check_can_do(battle: AnyBattle, figure: Figure, deed: Deed) -> None:
    record, called = record_of(battle, figure), battle.rules.round_word
    if record.uses_left(deed) == 0:
        raise Illegal("no_uses", f"{figure.name} cannot use {deed.name}: no uses are left.")
    if record.acted:
        raise Illegal("already_acted", f"{figure.name} already did a deed this {called}.")
    if figure.troop and battle.troops[figure.troop].waiting:
        raise Illegal("waiting", f"{figure.name} cannot take part before arriving.")


def check_target(battle: AnyBattle, figure: Figure, deed: Deed, target: Unit) -> None:
    """A figure with no side is the GM's, and takes any troop as its target."""
    if figure.side and deed.is_hostile == (target.side in battle.teams[figure.side]):
        code, whom = ("not_enemies", "enemies") if deed.is_hostile else ("not_an_ally", "friends")
        raise Illegal(code, f"{deed.name} can be used only on {whom}, not on {target.name}.")
    distance = gap(squares_acted_from(battle, figure), target.formation)
    if deed.reach is not None and distance > deed.reach:
        message = f"It is {distance} squares to {target.name}; {deed.name} can reach {deed.reach}."
        raise Illegal("out_of_range", message)
    if deed.kind == "heal" and not healing_taken(battle, target, 1):
        raise unhurt_refusal(target)


def targets_of(known: AnyBattle, figure: Figure, deed: Deed) -> list[Unit]:
    return [t for t in known.on_field if not objection(check_target, known, figure, deed, t)]


def squares_acted_from(battle: AnyBattle, figure: Figure) -> Formation:
    """An attached figure can stand on any square of its troop for free."""
    return battle.troops[figure.troop].formation if figure.troop else frozenset([figure.square])


def healing_taken(battle: AnyBattle, troop: Unit, amount: int) -> int:
    return battle.rules.heal(Scene(battle), troop, amount)


def _reveal(scene: AnyScene, figure: Figure, side: str) -> None:
    """As an attack does. The figure's troop can no longer take its move back either."""
    if figure.troop:
        scene.reveal([scene.battle.troops[figure.troop]], to=[side])
        if (troop := scene.battle.troops[figure.troop]).has_moved:
            scene.put(troop.with_march(committed=True))
    elif scene.battle.has_fog:
        exposed_to = {side, *record_of(scene.battle, figure).exposed_to}
        update_record(scene, figure, exposed_to=tuple(sorted(exposed_to)))
    if figure.hidden:
        put_figure(scene, replace(figure, hidden=False))
        scene.tell(FigureRevealed.of(figure))


def _roll(scene: AnyScene, figure: Figure, deed: Deed, target: Unit) -> None:
    rules, rolled = scene.battle.rules, deed.formula.roll(scene.dice, figure.id)
    amount = rolled.total if deed.kind == "boost" else max(rolled.total, 0)
    if deed.kind == "heal" and amount:
        amount = rules.heal(scene, target, amount)
    lasts = for_rounds(deed.rounds, rules.round_word)
    results = {
        "harm": f"{amount} damage",
        "heal": f"{amount} healed",
        "boost": f"{amount:+}{lasts}",
    }
    scene.tell(
        DeedDone.of(
            figure,
            side=figure.side,
            deed=deed.name,
            kind=deed.kind,
            target=target.id,
            target_name=target.name,
            formula=deed.formula.text,
            faces=rolled.faces,
            dice=rolled.dice,
            total=rolled.total,
            result=f"{target.name}: {results[deed.kind] if amount else 'no effect'}",
        )
    )
    if not amount:
        return
    if deed.kind == "harm":
        rules.harm(scene, target, amount)
    elif deed.kind == "heal":
        scene.tell(Restored.of(target, amount=amount))
    else:
        give_boost(scene, Boost(target.id, deed.name, amount, deed.rounds))
