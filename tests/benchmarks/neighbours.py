"""How soon a limit is refused, and what the dearest legal requests do to another battle."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple
from unittest.mock import patch

from rules.grid.squares import shifted
from tests import running_server
from tests.benchmarks.armies import GREAT, SMALL, painted, step, under_fog, wooded_and_hilly
from tests.browser.game import block, troop
from tests.running_server import RunningServer
from tests.server.robustness.limits import EXCESSES, send

SIDE = 200
FLOOD = 3000
PAUSE_SECONDS = 0.01
"""Between the neighbour's moves, which keeps it within the limit on speed."""


def maze():
    """A corridor winds down the map. The host's 81 squares can just reach its far end."""
    rock = [
        [x, y]
        for turn, y in enumerate(range(19, 190, 19))
        for x in (range(1, SIDE) if turn % 2 else range(SIDE - 1))
    ]
    host = troop("Host", "blue", (999, 999, 999), block(0, 0, 9, 9))
    foe = troop("Foe", "red", (4, 16, 4), block(196, 196, 3, 3))
    return SMALL | {"width": SIDE, "height": SIDE, "terrain": {"rock": rock}, "troops": [host, foe]}


def melee():
    """500 troops of 64 squares, each in contact with every enemy beside it."""
    places = list(product(range(25), range(20)))
    troops = [
        troop(f"T {x} {y}", ("blue", "red")[(x + y) % 2], (99, 999, 99), block(8 * x, 8 * y, 8, 8))
        for x, y in places
    ]
    return SMALL | {"width": SIDE, "height": SIDE, "terrain": {}, "troops": troops}


def foggy():
    return under_fog(wooded_and_hilly(GREAT))


def crowded_scenario():
    """The melee under fog on wooded hills, with the most zones, goals and house rules."""
    file = under_fog(wooded_and_hilly(melee()))
    everyone = [each["name"].lower() for each in file["troops"]]
    zones = [
        {"id": f"z{n}", "name": f"Zone {n}", "squares": sorted(block(3 * n, 3 * n, 40, 40))}
        for n in range(50)
    ]
    goals = [
        {"id": f"{kind}{n}", "side": "blue", "kind": kind} | fields
        for n in range(10)
        for kind, fields in {
            "hold": {"zone": f"z{n}"},
            "reach": {"zone": f"z{n}", "troops": everyone},
            "destroy": {"troops": everyone},
            "survive": {"troops": everyone},
        }.items()
    ]
    effects = {"speed": 1, "sight": 1, "range": 1}, {"when": ["flanking", "higher"]}
    house_rules = [
        {"name": f"Rule {n}", "zone": f"z{n}", "terrain": ["open", "forest"], "bonus": 1}
        | effects[n % 2]
        for n in range(40)
    ]
    return file | {"zones": zones, "goals": goals, "house_rules": house_rules}


def archers():
    """400 troops that can shoot across the map, at whatever a friend sees."""
    bows = {"attack": "ranged", "range": 200, "indirect": True}
    return painted(GREAT) | {"troops": [each | bows for each in GREAT["troops"]]}


def sending(command):
    return lambda server, key: server.command(key, command)


def painting():
    """Each stroke is somewhere new, so that sight is always worked out afresh."""
    stroke, columns = {"type": "paint", "terrain": "forest", "height": 3}, count()
    return lambda server, key: server.command(key, stroke | {"squares": [[next(columns), 0]]})


def batch(commands):
    return {"type": "batch", "commands": list(commands)}


MARCH = {"type": "move", "troop": "host", "squares": sorted(block(185, 190, 9, 9))}
START = {"type": "start"}
ADVANCE = batch(
    {
        "type": "move",
        "troop": each["name"].lower(),
        "squares": sorted(shifted(each["squares"], 0, 1)),
    }
    for each in GREAT["troops"][::2]
)
ROAD = batch({"type": "paint", "terrain": "road", "squares": [divmod(n, 200)]} for n in range(1000))


class Request(NamedTuple):
    file: Callable
    ask: Callable
    is_in_set_up: bool = False
    refusal: str = ""


DEAREST = {
    "The move": Request(maze, sending(MARCH)),
    "Its preview": Request(
        maze, lambda server, key: server.call("/api/battle/preview", key, MARCH)
    ),
    "Its card": Request(maze, lambda server, key: server.fetch(f"/b/{key}/card/?troop=host")),
    "Suggest": Request(maze, lambda server, key: server.fetch(f"/b/{key}/suggest/?troop=host")),
    "A 500-troop round's end": Request(melee, sending({"type": "end_round"})),
    "Start under fog, with 400 troops": Request(foggy, sending(START), is_in_set_up=True),
    "A brush stroke there": Request(foggy, painting()),
    "200 troops moved at once there": Request(foggy, sending(ADVANCE)),
    "Start under fog among hedges": Request(
        lambda: under_fog(GREAT), sending(START), is_in_set_up=True
    ),
    "The first board of a crowded scenario": Request(
        crowded_scenario, lambda server, key: server.fetch(f"/b/{key}/")
    ),
    "An archer's card, with 200 targets": Request(
        archers, lambda server, key: server.fetch(f"/b/{key}/card/?troop=troop+0")
    ),
    "A batch of 1,000 strokes, refused": Request(melee, sending(ROAD), refusal="too_much_work"),
}


def main():
    with TemporaryDirectory() as data_dir, RunningServer(data_dir) as server:
        _print_refusals(server)
    with TemporaryDirectory() as data_dir, RunningServer(data_dir) as server:
        _print_neighbours(server)


def _print_refusals(server):
    print("| Past a limit | Status | Refused in ms |\n|---|---|---|")
    key = server.create(SMALL)["gm"]
    for name, excess in EXCESSES.items():
        took, (status, _) = timed(send, server, key, excess.path, excess.body())
        print(f"| {name} | {status} | {took:.0f} |")
    flood = (timed(server.fetch, f"/b/{key}/knock/") for _ in range(FLOOD))
    refused = next((f"429 | {took:.0f}" for took, (status, _) in flood if status == 429), None)
    print(f"| Over 200 requests a second | {refused or 'Too slow to reach it |'} |")


# Eight of the dearest requests may take longer than a test would wait.
@patch.object(running_server, "PATIENCE_SECONDS", 600)
def _print_neighbours(server):
    print("\n| Request | At once | All answered in ms ", end="")
    print("| Another battle's move, median ms | Worst ms | Server's peak MiB |")
    print("|---" * 6 + "|")
    neighbour, numbers, battles = server.create(SMALL)["gm"], count(), count()

    def move():
        sleep(PAUSE_SECONDS)
        took, (status, answer) = timed(server.command, neighbour, step(next(numbers)))
        assert status == 200, answer
        return took

    def row(name, at_once, took, moves):
        figures = f"{took} | {median(moves):.0f} | {max(moves):.0f} | {peak_memory(server)}"
        print(f"| {name} | {at_once} | {figures} |", flush=True)

    move()
    row("None", 0, "", [move() for _ in range(50)])
    for (name, (file, ask, is_in_set_up, refusal)), at_once in product(DEAREST.items(), (1, 8)):
        key = server.create(_with_a_wall_of_its_own(file(), next(battles)))["gm"]
        if not is_in_set_up:
            server.command(key, START)
        with ThreadPoolExecutor(at_once) as pool:
            asked = [pool.submit(timed, ask, server, key) for _ in range(at_once)]
            moves = [move()]
            while not all(request.done() for request in asked):
                moves.append(move())
        times, answers = zip(*(request.result() for request in asked), strict=True)
        if refusal:
            assert all(answer["error"]["code"] == refusal for _, answer in answers), answers[0]
        else:
            assert any(status == 200 for status, _ in answers), answers[0]
        row(name, at_once, f"{max(times):.0f}", moves)


def _with_a_wall_of_its_own(file, number):
    """Battles on the same ground would share what is known of sight."""
    if not file.get("options", {}).get("fog"):
        return file
    return file | {"walls": [[(number, 198), (number, 199)]]}


def timed(work, *args):
    began = perf_counter()
    answer = work(*args)
    return 1000 * (perf_counter() - began), answer


def peak_memory(server):
    if not (status := Path(f"/proc/{server.pid}/status")).exists():
        return ""
    return int(status.read_text().split("VmHWM:")[1].split()[0]) // 1024


if __name__ == "__main__":
    main()
