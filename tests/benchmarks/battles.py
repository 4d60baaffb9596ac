"""The server's work for a move, as more and more battles are played in turn."""

import asyncio
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.armies import SMALL, step, under_fog
from tests.benchmarks.pushes import Crowd, mebibytes, post
from tests.benchmarks.usage import cpu_seconds
from tests.running_server import RunningServer

COUNTS = (10, 50, 100, 200)
MOVES, BOUTS = 400, 3


def main():
    print("| Battles | CPU ms a move | With the GM's and a player's socket | Resident MiB |")
    print("|---" * 4 + "|")
    with TemporaryDirectory() as data, RunningServer(data) as server:
        asyncio.run(_measure(server))


def _battle(number):
    """Each has its own names and woods, so that no two share a cached drawing. Half have fog."""
    random = Random(number)
    troops = [troop | {"name": f"{troop['name']} of {number}"} for troop in SMALL["troops"]]
    woods = [square for square in SMALL["terrain"]["forest"] if random.random() < 0.8]
    file = SMALL | {"troops": troops, "terrain": {"forest": woods}}
    return under_fog(file) if number % 2 else file


async def _measure(server):
    battles = []
    for count in COUNTS:
        while len(battles) < count:
            battles.append(keys := server.create(_battle(len(battles))))
            server.command(keys["gm"], {"type": "start"})
        movers = [keys["sides"]["blue"] for keys in battles]
        unseen = await _play_in_turn(server, movers)
        async with AsyncExitStack() as stack:
            for keys, mover in zip(battles, movers, strict=True):
                paths = [f"/b/{key}/live/" for key in (keys["gm"], mover)]
                await stack.enter_async_context(Crowd(server.port, paths, mover).gathered())
            seen = await _play_in_turn(server, movers)
            print(f"| {count} | {unseen:.1f} | {seen:.1f} | {mebibytes(server):.0f} |", flush=True)


async def _play_in_turn(server, movers):
    """Milliseconds of CPU for each move in the median bout, after a to and fro in each battle."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)

    async def play(turns):
        before = cpu_seconds(server)
        for number in range(turns):
            for key in movers:
                await post(reader, writer, key, step(number))
        return cpu_seconds(server) - before

    await play(2)
    seconds = [await play(MOVES // len(movers)) for _ in range(BOUTS)]
    writer.close()
    return 1000 * median(seconds) / MOVES


if __name__ == "__main__":
    main()
