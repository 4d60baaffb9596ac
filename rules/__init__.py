"""The game, with no Django, files or clock. Dice are passed in."""

from rules.battle import Battle
from rules.battle_file import read_battle, write_battle
from rules.dice import Dice, RandomDice
from rules.engine import apply, parse_command
from rules.errors import Forbidden, Illegal, Malformed, Refusal
from rules.sides import GM, Actor

__all__ = [
    "GM",
    "Actor",
    "Battle",
    "Dice",
    "Forbidden",
    "Illegal",
    "Malformed",
    "RandomDice",
    "Refusal",
    "apply",
    "parse_command",
    "read_battle",
    "write_battle",
]
