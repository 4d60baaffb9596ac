"""Under fog, two battles that differ only in what Blue never saw send Blue the same content.

There are three teams. Red and Green each have two secret troops, which see further than Blue does.
In each battle they stand elsewhere, are moved by their own players, and fight each other.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from battlemap.game import drafts
from rules import Actor, parse_command
from rules.core.knowledge import knowledge
from rules.core.unit import March
from rules.dry_run import dry_run
from rules.errors import Refusal
from rules.grid.squares import shifted
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.rules.companies.table import profile
from tests.server.access.worlds import OUTSIDERS, SameDice, World, goals_known
from tests.server.cast import WHO_PLAYS, move
from tests.server.pushes import Pushes

TRIES = 70
MARGIN = 5
"""Empty columns, so that there is always somewhere out of sight."""
SECRETS = {f"Secret {n}": side for n, side in enumerate(("red", "green") * 2)}
OWLS = {"name": "Owls", "tags": ["owl"], "sight": 4}
FLANK = {"name": "Flank", "when": ["flanking"], "bonus": 2}
SHEETS = {
    "troops": {"attack": "ranged", "talent": 4, "discipline": 20, "morale": 4},
    "companies": {"kind": "hero", "range": 999, "profile": profile(health=30, run=99, sprint=99)},
}
GAMES = {
    "troops": (troops, {"bonus": "once", "turn_order": "free"}),
    "initiative": (companies, {"fast": False}),
    "fast_rules": (companies, {"fast": True}),
}
CASES = [("troops", 0), ("troops", 5), ("initiative", 5), ("fast_rules", 2)]
"""Watchers have Blue's view when the seed is odd."""
START = {"type": "start"}
NOT_COMPARED = "delegate|configure|set_picture|set_art|resize_map|generate|lift_fog"


class FoggyWorld(World):
    def __init__(self, file, rng):
        super().__init__(file, rng)
        self.done_in_secret = Counter()
        for name, side in SECRETS.items():
            troop = SHEETS[file["rules"]] | {"id": name, "name": name, "side": side}
            while name not in self.battle.troops:
                placed = troop | {"tags": ["owl"], "squares": self.anywhere()}
                adding = {"type": "add_troop", "troop": placed}
                after = self.foresee(None, {"type": "batch", "commands": [adding, START]})
                if after and keeps_secrets(after):
                    self.do(adding)

    def anywhere(self):
        field = self.battle.field
        x, y = self.rng.randrange(field.width - 1), self.rng.randrange(field.height)
        return [[x, y], [x + 1, y]]

    def act_in_secret(self, tries):
        """At least one step, since anyone may know that somebody has done something."""
        self.do({"type": "edit_troop", "troop": self.battle.on_field[0].id, "changes": {}})
        for _ in range(tries):
            if living := [troop for troop in self.battle.on_field if troop.id in SECRETS]:
                up = [troop for troop in living if troop.id == self.battle.turn.active]
                side, command = self.secret_order(self.rng.choice(up or living), living)
                before, after = self.battle, self.foresee(side, command)
                if after and keeps_secrets(after) and in_the_open(after) == in_the_open(before):
                    self.do(command, WHO_PLAYS[side])
                    self.done_in_secret[f"secret {command['type']}"] += 1

    def foretold(self, command):
        """What Blue is shown before it gives a command, or drops a dragged troop."""
        answers = [self.preview(command, "player")]
        if command["type"] == "move":
            drag = {"troop": command["troop"], "squares": command["squares"]}
            answers += [self.plan(drag, by="player"), self.ask("plan/fire/", drag, "player")]
        return [self.answer(response) for response in answers]

    def move_for_blue(self, rng):
        """A move that Blue believes legal, if one is found. Some are onto a secret troop."""
        battle = self.battle
        known = knowledge(battle, "blue").battle
        ours = [troop for troop in known.on_field if troop.side == "blue"]
        secret = [square for t in battle.on_field if t.id in SECRETS for square in t.squares]
        for troop in rng.choices(ours, k=20) if ours else ():
            if secret and rng.random() < 0.3:
                (x, y), (to_x, to_y) = rng.choice(troop.squares), rng.choice(secret)
                command = move(troop.id, *shifted(troop.squares, to_x - x, to_y - y))
            else:
                command = troops.random_move(rng, battle, troop, len(troop.squares))
            with suppress(Refusal):
                dry_run(known, parse_command(known, command), Actor("blue"))
                return command
        return {"type": "end_turn"}

    def advice(self):
        ours = next(troop.id for troop in self.battle.troops.values() if troop.side == "blue")
        asked = [self.get("odds/", "player", troop=ours, target=t) for t in self.battle.troops]
        return [self.answer(r) for r in (*asked, self.get("suggest/", "player", troop=ours))]

    def secret_order(self, troop, living):
        rng, target = self.rng, self.rng.choice(living)
        takes_orders = self.foresee(troop.side, move(troop.id, *troop.squares))
        side = troop.side if takes_orders else None
        if troop.side != target.side and self.battle.rules.id == "troops":
            return side, {"type": "shoot", "troop": troop.id, "target": target.id}
        if troop.side != target.side:
            return side, {"type": "attack", "troop": troop.id, "targets": {target.id: 1}}
        if getattr(troop, "owed", 0):
            return troop.side, {"type": "spread_suggested"}
        if side and rng.random() < 0.7:
            return side, troops.random_move(rng, self.battle, troop, len(troop.squares))
        return None, move(troop.id, *self.anywhere(), override=True)


def keeps_secrets(battle):
    return SECRETS.keys().isdisjoint(knowledge(battle, "blue").battle.troops)


def in_the_open(battle):
    """All that a secret troop can do in plain sight, such as to block a rout or to deny a zone.

    What enemies have seen, and whether it halted them, is left out: Blue must not be able to tell.
    """
    unmarked = {"exposed_to": (), "lost_unseen_by": (), "march": March()}
    others = [
        (structs.replace(troop, **unmarked), troop.has_moved, troop.march.charged)
        for troop in battle.troops.values()
        if troop.id not in SECRETS
    ]
    turn = structs.replace(battle.turn, done=[d for d in battle.turn.done if d not in SECRETS])
    on_the_table = [troop.id for troop in knowledge(battle, None).battle.on_field]
    return others, turn, battle.winners, battle.wiped_out, goals_known(battle), on_the_table


def is_the_same_in_the_open(worlds, side, command):
    """False for what finds a secret, or what others would do otherwise for knowing one."""
    if re.search(NOT_COMPARED, str(command)) or (side != "blue" and "Secret" in str(command)):
        return False
    afters = [world.foresee(side, command) for world in worlds]
    if not all(map(keeps_secrets, filter(None, afters))):
        return False
    if not all(afters):
        return side == "blue"
    ours, theirs = map(in_the_open, afters)
    return ours[1:] == theirs[1:] and (side == "blue" or ours[0] == theirs[0])


def without_secrets(battle):
    """For the random commands, which would otherwise name them a third of the time."""
    active = None if battle.turn.active in SECRETS else battle.turn.active
    return replace(battle.without(*SECRETS), turn=structs.replace(battle.turn, active=active))


def foggy_file(rng, game, watchers_see):
    games, options = GAMES[game]
    file = games.random_battle_file(rng)
    fog = {"fog": True, "sight": 3, "watchers_see": watchers_see}
    return file | {
        "width": file["width"] + MARGIN,
        "options": file["options"] | options | fog,
        "sides": [side | {"team": None} for side in file["sides"]],
        "house_rules": [*file.get("house_rules", ()), OWLS, FLANK],
    }


def compare(game, seed, steps):
    """Counts the steps in the open, and each kind of secret one."""
    rng = Random(seed)
    file = foggy_file(rng, game, "blue" if seed % 2 else None)
    one, other = worlds = [FoggyWorld(file, Random(f"{seed} {n}")) for n in range(2)]
    while len({str(in_the_open(world.foresee(None, START))) for world in worlds}) > 1:
        one, other = worlds = [FoggyWorld(file, world.rng) for world in worlds]
    pushes = {world: Pushes(world) for world in worlds}
    for world in worlds:
        world.do(START)
    assert one.position() != other.position()

    def assert_pushed_the_same(cause):
        pushed = one.changes(pushes[one])
        assert pushed == other.changes(pushes[other]), cause
        assert "Secret" not in str(pushed)

    def send(side, command):
        answers = [world.answer(world.send(command, WHO_PLAYS[side])) for world in worlds]
        assert side != "blue" or answers[0] == answers[1], command
        assert_pushed_the_same(command)
        return answers[0][0] == 200

    def current():
        return one.battle if rng.random() < 0.15 else without_secrets(one.battle)

    commands, taken = GAMES[game][0].random_commands(rng, current), Counter()
    for _ in steps:
        if rng.random() < (0.5 if one.battle.turn.active in SECRETS else 0.25):
            for world, tries in zip(worlds, rng.sample([0, 6], 2), strict=True):
                world.act_in_secret(tries)
            assert_pushed_the_same("steps in secret")
            assert "Secret" not in str(one.state("player"))
        side, command = ("blue", one.move_for_blue(rng)) if rng.random() < 0.25 else next(commands)
        assert one.foretold(command) == other.foretold(command), command
        if is_the_same_in_the_open(worlds, side, command) and send(side, command):
            taken["open"] += 1
            if side == "blue" and rng.random() < 0.3:
                send(side, {"type": "undo"})

    assert one.advice() == other.advice()
    for who in ("player",) if seed % 2 else OUTSIDERS:
        for ours, theirs in zip(one.everything(who), other.everything(who), strict=True):
            assert ours == theirs
    return taken + one.done_in_secret + other.done_in_secret


@pytest.mark.parametrize(("game", "seed"), CASES)
def test_a_team_is_sent_the_same_whatever_the_fog_hides(db, monkeypatch, game, seed, thinned):
    monkeypatch.setattr(drafts, "DICE", SameDice())
    taken = compare(game, seed, thinned(range(TRIES), one_in=2))
    assert taken["open"] >= 5
    assert taken["secret move"]
    assert taken["secret attack"] or taken["secret shoot"]
