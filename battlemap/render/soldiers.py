"""The soldiers on a tray: which kind a troop has, and how many are left."""

import re
from functools import lru_cache

from rules.core.battle import MAX_TROOPS
from rules.core.ruleset import TroopSummary
from rules.core.unit import Unit

LEVELS = 4
"""The steps by which a tray thins."""
BY_EMBLEM = {
    "pike": "pikes",
    "swords": "swords",
    "bow": "bows",
    "horse": "horse",
    "monster": "monsters",
    "engine": "engines",
    "crowd": "crowd",
}
"""The emblems that name a kind of soldier. Any other is shown as a badge too."""
HINTED_BY_EMBLEM = {"skull": "monsters", "paw": "monsters", "tower": "engines"}
BY_WORD = {
    "horse": "horse horsemen cavalry rider outrider knight lancer hussar dragoon mounted chariot",
    "engines": "engine catapult ballista ballistae trebuchet onager cannon artillery siege",
    "monsters": "monster beast ogre troll giant dragon demon golem wolf wolves hound behemoth",
    "bows": "bow bowmen longbow longbowmen crossbow crossbowmen archer slinger",
    "pikes": "pike pikemen spear spearmen halberd halberdier phalanx hoplite",
    "crowd": "crowd mob rabble peasant villager rioter townsfolk horde zombie",
}
"""Tried in this order, so that Wolf Riders and Horse Archers are horse."""
_WORDS = {
    kind: re.compile(rf"\b({'|'.join(words.split())})s?\b", re.IGNORECASE)
    for kind, words in BY_WORD.items()
}


def kind_of(troop: Unit, summary: TroopSummary) -> str:
    """By its emblem, or else its tags, its name and what its rules say of it."""
    if troop.emblem in BY_EMBLEM:
        kind = BY_EMBLEM[troop.emblem]
    else:
        named = filter(None, map(_kind_named, (*troop.tags, troop.name)))
        usual = summary.drawn_as or ("bows" if summary.ranged else "swords")
        kind = next(named, HINTED_BY_EMBLEM.get(troop.emblem, usual))
    return "hero" if summary.drawn_as == "hero" else kind


@lru_cache(MAX_TROOPS)
def _kind_named(text: str) -> str | None:
    return next((kind for kind, words in _WORDS.items() if words.search(text)), None)


def level_of(strength: float) -> int:
    """From 1 to `LEVELS`. The first gaps show once a tenth is lost."""
    return min(1 + int(strength * 3.3), LEVELS)
