"""The commander's round for half of 500 troops, as the sockets and the request see it."""

import asyncio
import json
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory
from time import perf_counter

from websockets.asyncio.client import connect

from tests.benchmarks.armies import battle_of
from tests.running_server import RunningServer

CASES = (("The page", False, 1), ("The page", False, 4), ("A program that waits", True, 4))
"""Who sends it, whether they wait, and how many screens are open."""


async def arrivals(socket):
    """When each of the commander's orders came, until it ends its turn or wins."""
    times = []
    async for message in socket:
        kinds = [event["type"] for event in json.loads(message)["events"]]
        if "delegated" not in kinds:
            times.append(perf_counter())
        if "turn_ended" in kinds or "won" in kinds:
            return times
    raise ConnectionError("The socket closed before the turn ended.")


async def measure(server, file, wait, screens):
    """The screens are the GM's, then a player's of each side, and then a table screen."""
    keys = server.create(file)
    server.command(keys["gm"], {"type": "start"})
    boards = [f"{key}/live/" for key in (keys["gm"], *keys["sides"].values())]
    async with AsyncExitStack() as stack:
        sockets = []
        for path in (*boards, f"{keys['watch']}/live/?table")[:screens]:
            address = f"ws://127.0.0.1:{server.port}/b/{path}"
            viewer = connect(address, proxy=None, max_size=None, ping_interval=None)
            sockets.append(await stack.enter_async_context(viewer))
            await sockets[-1].recv()
        listening = asyncio.gather(*map(arrivals, sockets))
        command, began = {"type": "delegate", "side": "blue", "wait": wait}, perf_counter()
        status, answer = await asyncio.to_thread(server.command, keys["gm"], command)
        answered = perf_counter()
        assert status == 200, answer
        heard = await listening
    first, last = (max(times[place] for times in heard) for place in (0, -1))
    return len(heard[0]), [moment - began for moment in (first, last, answered)]


def main(troops=500, side=200):
    print("| Sent by | Screens | Orders | The first, s | The last, s | The answer, s |")
    print("|---" * 6 + "|")
    with TemporaryDirectory() as data, RunningServer(data) as server:
        for name, wait, screens in CASES:
            orders, times = asyncio.run(measure(server, battle_of(troops, side), wait, screens))
            figures = " | ".join(f"{seconds:.2f}" for seconds in times)
            print(f"| {name} | {screens} | {orders} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
