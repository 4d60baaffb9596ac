"""The commander's round for half of 500 troops, as the sockets and the request see it."""

import asyncio
import json
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory
from time import perf_counter

from websockets.asyncio.client import connect

from tests.benchmarks.armies import battle_of
from tests.running_server import RunningServer

CALLERS = {"The page": {"wait": False}, "A program that waits": {}}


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


async def measure(server, file, fields):
    """The GM, a player of each side and a table screen are watching."""
    keys = server.create(file)
    server.command(keys["gm"], {"type": "start"})
    boards = [f"{key}/live/" for key in (keys["gm"], *keys["sides"].values())]
    async with AsyncExitStack() as stack:
        sockets = []
        for path in (*boards, f"{keys['watch']}/live/?table"):
            address = f"ws://127.0.0.1:{server.port}/b/{path}"
            viewer = connect(address, proxy=None, max_size=None, ping_interval=None)
            sockets.append(await stack.enter_async_context(viewer))
            await sockets[-1].recv()
        listening = asyncio.gather(*map(arrivals, sockets))
        command, began = {"type": "delegate", "side": "blue", **fields}, perf_counter()
        status, answer = await asyncio.to_thread(server.command, keys["gm"], command)
        answered = perf_counter()
        assert status == 200, answer
        heard = await listening
    first, last = (max(times[place] for times in heard) for place in (0, -1))
    return len(heard[0]), [moment - began for moment in (first, last, answered)]


def main(troops=500, side=200):
    print(
        "| Sent by | Orders | The first, s | The last, s | The answer, s |\n|---|---|---|---|---|"
    )
    with TemporaryDirectory() as data, RunningServer(data) as server:
        for name, fields in CALLERS.items():
            orders, times = asyncio.run(measure(server, battle_of(troops, side), fields))
            print(f"| {name} | {orders} | {' | '.join(f'{t:.2f}' for t in times)} |", flush=True)


if __name__ == "__main__":
    main()
