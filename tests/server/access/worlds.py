"""A battle with secrets of its own, to be compared with another that has different ones."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from random import Random

import rules
from battlemap.storage import store
from rules.common.goals import GOAL_RECORDS
from rules.core.knowledge import knowledge
from tests.server.cast import Game

OUTSIDERS = ("player", "watcher")
VERSION_NUMBERS = r'(version|step|first|to|before|replay)(\\?["\']?[:=/] ?\\?"?)\d+'
RANDOM_TEXT = r'\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{32}\b|data-versions="[^"]*"'


class SameDice(rules.Dice):
    """A secret roll must not use up the dice that the next open one would get."""

    def roll(self, troop, count):
        rng = Random(f"{troop} {count}")
        return tuple(rng.randint(1, 10) for _ in range(count))


class World(Game):
    def __init__(self, file, rng):
        super().__init__(file, setup=True)
        self.rng = rng

    @property
    def battle(self):
        return store.current(self.id).battle

    def foresee(self, side, command):
        with suppress(rules.Refusal):
            parsed = rules.parse_command(self.battle, command)
            return rules.apply(self.battle, parsed, SameDice(), rules.Actor(side))[0]
        return None

    def plain(self, text):
        for key in self.keys.values():
            text = text.replace(key, "")
        return _without_numbers(text)

    def answer(self, response):
        is_text = not response["Content-Type"].startswith("image/")
        return response.status_code, self.plain(response.text) if is_text else response.content

    def changes(self, pushes):
        """Less those that say only that the version has moved on."""
        sent = pushes.since_last_time()
        return {
            who: [self.plain(message) for message in sent[who] if _has_content(message)]
            for who in (*OUTSIDERS, "table")
        }

    def everything(self, who):
        page = self.get("replay/", who)
        versions = json.loads(re.search(r'data-versions="([^"]*)"', page.text)[1])
        paths = ["", "forces/", "save/report/", "save/picture/"]
        paths += [f"card/?troop={troop['id']}" for troop in self.state(who)["troops"]]
        paths += ["log/?before=9999", *(f"replay/{version}/" for version in versions[::3])]
        pages = [page, *(self.client.get(self.address(path, who)) for path in paths)]
        answers = [self.answer(response) for response in pages]
        return [self.plain(json.dumps(self.state(who))), *answers]


@lru_cache(maxsize=64)
def _without_numbers(text):
    """The two battles mostly send the very same text."""
    return re.sub(VERSION_NUMBERS, r"\1", re.sub(RANDOM_TEXT, "", text))


def _has_content(message):
    return any(
        value for key, value in json.loads(message).items() if key not in ("type", "version")
    )


def goals_known(battle):
    """A secret troop can meet a goal, or deny a zone, and that shows."""
    return battle and GOAL_RECORDS.of(knowledge(battle, "blue").battle)
