"""The interface between the shared game and one set of combat rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from rules.core.army_layout import ArmyLayout
from rules.core.battle import Battle, Opts, Turn, U
from rules.core.doctrine import Doctrine
from rules.core.named_numbers import NamedNumbers
from rules.core.odds import Odds
from rules.core.scene import Command, Scene
from rules.core.sides import Actor
from rules.wording import counted

ANY_DISTANCE = 1_000_000
"""The speed of a troop that may move as far as it likes. No path on any map costs as much."""


class TroopSummary(NamedTuple):
    """What the map shows of a troop."""

    numbers: str
    """Up to three short lines."""
    strength: float
    """What is left of it, from 0 to 1."""
    ranged: bool
    badge: str = ""
    """Something unsettled, such as damage owed."""
    condition: str = ""
    """One lower-case word, such as `pinned`."""
    is_up: bool = False
    """It is this very troop's turn."""
    in_words: str = ""
    """The numbers as they would be read aloud, if they need naming."""
    drawn_as: str = ""
    """`hero` or `crowd`, for a troop that is not ranks of soldiers."""

    @property
    def spoken(self) -> str:
        return self.in_words or self.numbers.replace("\n", ", ")


class Matchup(NamedTuple):
    """One troop set against an enemy."""

    target: str
    verb: str
    ours: str
    """What each would roll, such as `3d10 + 72`."""
    theirs: str
    command: Command | None
    """The command that starts the fight, or None if that cannot be done now."""
    note: str = ""
    most: int = 1
    """How many attacks the enemy can be given, where attacks are shared out."""
    our_rules: NamedNumbers = ()
    """The house rules that `ours` and `theirs` include, by the troop that has them."""
    their_rules: NamedNumbers = ()


class Offer(NamedTuple):
    label: str
    command: Command
    is_optional: bool = False
    """The game does not wait for it."""


class Slot(NamedTuple):
    """A troop's place in the order of play."""

    troop: str
    score: str
    note: str
    is_done: bool


class TurnStatus(NamedTuple):
    """Where the round stands."""

    status: str
    waiting_for: tuple[str, ...] = ()
    """The ids of the sides that the game is waiting for."""
    offers: tuple[Offer, ...] = ()
    """What the asker can do about it, the natural next step first."""
    detail: str = ""
    prompts: tuple[str, ...] = ()
    """The ids of the troops whose owners have something to decide."""
    strip: tuple[Slot, ...] = ()
    caution: str = ""


class RuleSet(ABC, Generic[U, Opts]):
    """Holds no state. Shared commands call on it. By default nothing fights or has odds."""

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    round_name: ClassVar[str] = "Round"
    round_word: ClassVar[str] = "round"
    """`round_name` as it is spelt within a sentence."""
    automatic_means: ClassVar[str] = ""
    """Tells the GM what marking a side automatic does; empty if it does nothing."""
    stock: ClassVar[Sequence[Any]] = ()
    """Ready-made troop profiles, for its own templates to offer."""
    fewest_squares: ClassVar[int] = 1
    shoots_in_contact: ClassVar[bool] = False
    """Whether an attack on a touching enemy can be a shot."""
    commands: ClassVar[tuple[type[Command], ...]] = ()
    sheet: ClassVar[tuple[str, ...]]
    """The fields of its troops that a battle file gives and the GM can edit."""
    layout: ClassVar[ArmyLayout]
    doctrine: Doctrine[U, Opts] = Doctrine()
    troop_type: type[U]
    options_type: type[Opts]

    @property
    def has_commander(self) -> bool:
        return type(self.doctrine) is not Doctrine

    @property
    def has_odds(self) -> bool:
        return type(self).odds_of is not RuleSet.odds_of

    def moment_mid_sentence(self, battle: Battle[U, Opts]) -> str:
        return "set-up" if battle.in_setup else f"{self.round_word} {battle.turn.round}"

    def check_options(self, battle: Battle[U, Opts], options: Opts) -> None:
        """Refuses a change to options that cannot be made now."""

    def after_options_change(self, battle: Battle[U, Opts], troop: U, options: Opts) -> U:
        """The troop as it is to be when the battle's options become these."""
        return troop

    def small_bonus(self, options: Opts) -> int:
        """A bonus that tilts an even fight without settling it. It scales ready-made rules."""
        return 1

    def small_distance(self, options: Opts) -> int:
        """About a quarter of a usual move, in squares. It scales ready-made rules."""
        return 2

    # Troops

    def footprint(self, battle: Battle[U, Opts], troop: U) -> int:
        """The number of squares that would suit the troop."""
        return len(troop.squares)

    def range_of(self, battle: Battle[U, Opts], troop: U) -> int:
        """How many squares it can shoot from where it stands; 0 for a troop that must touch."""
        return 0

    def sight_of(self, battle: Battle[U, Opts], troop: U) -> int | None:
        """How many squares it sees under fog, with house rules; None for any distance."""
        if (sight := battle.options.sight) is None:
            return None
        return max(sight + sum(part.added_sight(battle, troop) for part in battle.parts), 1)

    def check_troop(self, battle: Battle[U, Opts], troop: U, before: U | None) -> U:
        """Checks a troop that is new or edited, and fills in what follows from its sheet."""
        return troop

    def state(self, battle: Battle[U, Opts], troop: U) -> Mapping[str, Any]:
        """What anyone who sees the troop may know of it, beyond its sheet."""
        return {}

    def without_unseen_dice(self, troop: U) -> U:
        """The troop less any dice that were rolled for it in advance."""
        return troop

    def stands(self, troop: U) -> bool:
        """Whether a troop on the field keeps its team in the battle."""
        return True

    def may_rally(self, troop: U) -> bool:
        """Whether a troop that does not stand can still try to, this round."""
        return False

    def fate(self, troop: U) -> str:
        """What became of a troop that is no longer on the field."""
        return "escaped" if troop.escaped else "destroyed"

    @abstractmethod
    def harm(self, scene: Scene[U, Opts], troop: U, amount: int) -> None: ...

    @abstractmethod
    def heal(self, scene: Scene[U, Opts], troop: U, amount: int) -> int:
        """Restores up to `amount`, and returns how much that was."""

    # Movement

    @abstractmethod
    def speed(self, battle: Battle[U, Opts], troop: U) -> int:
        """The most that it may spend on movement this round."""

    def stride(self, battle: Battle[U, Opts], troop: U) -> int | None:
        """The most that it may spend and still attack, if moving further would forfeit that."""
        return None

    def distance_in_words(self, options: Opts, squares: int) -> str:
        return counted(squares, "square")

    def cost_to_enter(self, battle: Battle[U, Opts], mover: U, other: U) -> int | None:
        """The least that it costs to enter one square of `other`; None if it cannot be done."""
        return None if battle.are_enemies(mover, other) else 0

    def check_can_move(self, battle: Battle[U, Opts], troop: U) -> None:
        """Refuses a troop that these rules hold in place."""

    # Rounds

    def known_turn(self, battle: Battle[U, Opts]) -> Turn:
        """The turn of a battle that has had hidden troops taken out, naming none of them."""
        return battle.turn

    def check_turn(self, battle: Battle[U, Opts], troop: U) -> None:
        """Refuses a player who gives this troop orders out of turn."""

    def begin_round(self, scene: Scene[U, Opts]) -> None:
        """Resets what troops have used up in the last round."""

    @abstractmethod
    def end_turn(self, scene: Scene[U, Opts], who: str | None) -> None:
        """`who` is done: a side's or troop's id, or by default whoever is acting."""

    def check_can_resume(self, battle: Battle[U, Opts], side: str) -> None:
        """Refuses to take back a Done once the turn has passed from that side."""

    def finish_round(self, scene: Scene[U, Opts]) -> None:
        """Resolves whatever waits for the round's end."""

    def settle(self, scene: Scene[U, Opts]) -> None:
        """Runs after every command, to bring the turn in line with whatever changed."""

    # Advice

    @abstractmethod
    def summarize(self, battle: Battle[U, Opts], troop: U) -> TroopSummary: ...

    def facing(self, battle: Battle[U, Opts], troop: U, enemy: U) -> Matchup:
        """How a troop stands against an enemy that it touches."""
        return Matchup(enemy.id, "", "", "", None)

    def targets(self, battle: Battle[U, Opts], troop: U) -> list[Matchup]:
        """The enemies that a troop can attack now by pointing at them."""
        return []

    def odds_against(self, battle: Battle[U, Opts], troop: U, enemy: U) -> Odds | None:
        """The odds if the troop attacked the enemy, as both now stand."""
        return None

    def odds_of(self, battle: Battle[U, Opts], command: Command) -> dict[str, object] | None:
        """The odds of a legal command that rolls, as JSON values."""
        return None

    def odds_of_share(
        self, battle: Battle[U, Opts], troop: U, enemy: U, attacks: int
    ) -> Odds | None:
        """The odds if a troop that splits its attacks put that many on the enemy."""
        return None

    def own_roll_odds(self, battle: Battle[U, Opts], troop: U) -> dict[str, Odds]:
        """The odds of the rolls that a troop faces by itself, by their names."""
        return {}

    @abstractmethod
    def turn_status(self, battle: Battle[U, Opts], actor: Actor | None) -> TurnStatus:
        """Where the round stands. No actor is an onlooker."""
