"""Two battles that differ only in what a team never saw send that team the same content.

Both get the same random commands in the open. Before the start, and between those commands, each
also gets secret steps of its own, to Red's hidden troops.
"""

import re
from random import Random

import pytest

from battlemap.game import drafts
from rules.core.knowledge import knowledge
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.server.access.worlds import OUTSIDERS, SameDice, World, goals_known
from tests.server.cast import WHO_PLAYS, move
from tests.server.pushes import Pushes

TRIES = 70


class HidingWorld(World):
    def __init__(self, file, rng):
        super().__init__(file, rng)
        self.sheet = next(t for t in file["troops"] if t["side"] == "red") | {"hidden": True}
        if "profile" in self.sheet or "squads" in self.sheet:
            # That a unit is up shows as a wait for the GM, so the secret ones all act last.
            profile = dict.fromkeys(("health", "attack", "damage", "defense", "soak", "run"), 9)
            self.sheet = {"side": "red", "kind": "hero", "hidden": True}
            self.sheet["profile"] = profile | {"initiative": 0}
        self.secrets = []
        while not self.secrets:
            self.add_secret()

    def anywhere(self):
        x, y = (self.rng.randrange(8) for _ in "xy")
        return [[x, y], [x + 1, y]]

    def add_secret(self):
        name = f"Secret {self.rng.randrange(10**6)}"
        troop = self.sheet | {"id": name, "name": name, "squares": self.anywhere()}
        if self.try_in_secret({"type": "add_troop", "troop": troop}, name):
            self.secrets.append(name)

    def try_in_secret(self, command, *new):
        after = self.foresee(None, command)
        return after and self.keeps_secrets(after, *new) and self.do(command)

    def keeps_secrets(self, after, *new):
        return all(after.troops[t].hidden for t in (*self.secrets, *new) if t in after.troops)

    def draft_in_setup(self):
        """A troop that comes and goes in the open, and a slip that is corrected."""
        name = f"Draft {self.rng.random()}"
        troop = self.sheet | {"id": name, "name": name, "squares": self.anywhere(), "hidden": False}
        if self.try_in_secret({"type": "add_troop", "troop": troop}):
            self.do({"type": "undo"})
        troop = self.rng.choice(self.battle.on_field)
        for name in (f"Slip {self.rng.random()}", troop.name):
            self.do({"type": "edit_troop", "troop": troop.id, "changes": {"name": name}})

    def act_in_secret(self):
        """At least one step, since anyone may know that the GM has done something."""
        rng, troop = self.rng, self.rng.choice(self.secrets)
        noted = rng.choice(self.battle.on_field).id
        self.do({"type": "edit_troop", "troop": noted, "changes": {"note": f"{rng.random()}"}})
        choice = rng.randrange(5)
        if choice == 0:
            self.add_secret()
        elif choice == 1 and troop != self.secrets[0]:
            self.do({"type": "remove_troop", "troop": troop})
            self.secrets.remove(troop)
        elif self.try_in_secret(move(troop, *self.anywhere(), override=True)) and choice == 2:
            self.do({"type": "undo"})


def squares_known(battle):
    return battle and [troop.squares for troop in knowledge(battle, "blue").battle.troops.values()]


def is_the_same_in_the_open(worlds, side, command):
    """False for what finds a secret, or what Red or the GM would do otherwise for knowing one."""
    if re.search("delegate|configure|set_picture|set_art|resize_map|Secret", str(command)):
        return False
    afters = [world.foresee(side, command) for world in worlds]
    if any(after and not w.keeps_secrets(after) for w, after in zip(worlds, afters, strict=True)):
        return False
    if "end_turn" in str(command) and worlds[0].battle.turn.active in worlds[0].secrets:
        return False
    if goals_known(afters[0]) != goals_known(afters[1]):
        return False
    # A generated field is clear under every troop, and docs/preparing.md warns that this shows.
    if "generate" in str(command) and all(afters) and afters[0].field != afters[1].field:
        return False
    return side == "blue" or (afters[0] and squares_known(afters[0]) == squares_known(afters[1]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
@pytest.mark.thinned(one_in=2)
def test_a_team_is_sent_the_same_whatever_it_never_saw(db, monkeypatch, games, seed, thinned):
    monkeypatch.setattr(drafts, "DICE", SameDice())
    rng = Random(seed)
    file = games.random_battle_file(rng)
    one, other = worlds = [HidingWorld(file, Random(f"{seed} {n}")) for n in range(2)]
    for world in worlds:
        for _ in range(world.rng.randint(1, 3)):
            world.draft_in_setup()
    pushes = {world: Pushes(world) for world in worlds}
    for world in worlds:
        world.do({"type": "start"})

    commands, accepted = games.random_commands(rng, lambda: one.battle), 0
    for _ in thinned(range(TRIES), one_in=2):
        if rng.random() < 0.2:
            for world in worlds:
                world.act_in_secret()
        side, command = next(commands)
        if side == "blue" or is_the_same_in_the_open(worlds, side, command):
            previews = [world.answer(world.preview(command, "player")) for world in worlds]
            assert previews[0] == previews[1], command
        if is_the_same_in_the_open(worlds, side, command):
            answers = [world.answer(world.send(command, WHO_PLAYS[side])) for world in worlds]
            assert side != "blue" or answers[0] == answers[1], command
            accepted += answers[0][0] == 200
        assert one.changes(pushes[one]) == other.changes(pushes[other]), command

    assert accepted >= 5
    assert one.position() != other.position()
    for who in OUTSIDERS:
        for ours, theirs in zip(one.everything(who), other.everything(who), strict=True):
            assert ours == theirs
