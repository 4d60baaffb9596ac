"""The seeded games, under Any game and fog."""

from random import Random

from tests.rules.random_games import in_fog, play, random_battle_file, random_commands


def random_free_file(rng):
    file = in_fog(rng, random_battle_file(rng))
    own = ("attack", "talent", "discipline", "morale")
    troops = [
        {key: troop[key] for key in troop if key not in own}
        | {"health": 12, "speed": rng.choice([None, 4])}
        for troop in file["troops"]
    ]
    options = {name: file["options"][name] for name in ("fog", "sight", "contact")}
    return file | {"rules": "free", "troops": troops, "options": options}


def random_game(seed):
    return play(Random(seed), random_free_file, random_commands, 200)
