"""Bonuses that deeds have given to troops for some rounds."""

from msgspec import Struct
from msgspec.structs import replace

from rules.common.durations import Lapsed
from rules.core.knowledge import AnyKnowledge
from rules.core.parts import Part
from rules.core.scene import AnyScene
from rules.parsing import Name


class Boost(Struct, frozen=True):
    troop: Name
    name: Name
    """The deed's. The figure's name could give away one that is unseen."""
    value: int
    rounds: int
    """It lapses when this many more rounds have ended."""


Boosts = tuple[Boost, ...]


class BoostsPart(Part[Boosts]):
    name = "boosts"
    shape = Boosts
    default = ()
    set_by = "play"

    def seen(self, value: Boosts, knowledge: AnyKnowledge) -> Boosts:
        return tuple(boost for boost in value if boost.troop in knowledge.troops_seen)


BOOSTS = BoostsPart()


def give_boost(scene: AnyScene, boost: Boost) -> None:
    """It replaces a boost of the same name on that troop."""
    others = (b for b in BOOSTS.of(scene.battle) if (b.troop, b.name) != (boost.troop, boost.name))
    scene.set(BOOSTS, (*others, boost))


def count_down_boosts(scene: AnyScene) -> None:
    """Runs after the round's fights, so that a boost counts in those of its last round."""
    drop_boosts_of_lost_troops(scene)
    if not (boosts := BOOSTS.of(scene.battle)):
        return
    scene.set(BOOSTS, tuple(replace(b, rounds=b.rounds - 1) for b in boosts if b.rounds > 1))
    for boost in boosts:
        if boost.rounds <= 1:
            scene.tell(Lapsed.of(scene.battle.troops[boost.troop], what=boost.name))


def drop_boosts_of_lost_troops(scene: AnyScene) -> None:
    boosts, troops = BOOSTS.of(scene.battle), scene.battle.troops
    kept = tuple(b for b in boosts if b.troop in troops and not troops[b.troop].destroyed)
    if len(kept) < len(boosts):
        scene.set(BOOSTS, kept)
