"""A move from its request to the last viewer, beside the floor; and the server's memory."""

import asyncio
import json
import re
import resource
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from itertools import product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from websockets.asyncio.client import connect

from battlemap.samples import samples
from rules import write_battle
from tests.benchmarks import armies
from tests.benchmarks.armies import step, to_new_ground, under_fog, with_house_rules
from tests.running_server import CHECKOUT, RunningServer

AUDIENCES = (10, 200, 1000)
MOVES, BOUTS, WARM_UP = 25, 6, 3
LOG_ENTRIES = 10_000
REST_SECONDS = 0.02
SAMPLE = "ford"


class Crowd:
    """Viewers on real sockets, and a mover on one HTTP connection."""

    def __init__(self, port, paths, key, step=step):
        self.port, self.paths, self.key, self.step = port, paths, key, step
        self.compression = "deflate"
        self.times, self.sizes = [], []
        self._moves = self._unheard = self._bytes = 0

    @asynccontextmanager
    async def gathered(self):
        async with AsyncExitStack() as stack:
            listeners = []
            for path in self.paths:
                address = f"ws://127.0.0.1:{self.port}{path}"
                options = {"proxy": None, "max_size": None, "ping_interval": None}
                viewer = connect(address, compression=self.compression, **options)
                listeners.append(await stack.enter_async_context(viewer))
                await listeners[-1].recv()
            tasks = [asyncio.create_task(self._listen(viewer)) for viewer in listeners]
            yield self
            for task in tasks:
                task.cancel()

    async def move(self, times):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        for number in range(-WARM_UP, times):
            self._moves += 1
            self._unheard, self._bytes = len(self.paths), 0
            self._all_heard = asyncio.get_running_loop().create_future()
            began = perf_counter()
            command = self.step(self._moves) | {"id": f"m{self._moves}"}
            await post(reader, writer, self.key, command)
            ended = await asyncio.wait_for(self._all_heard, 30)
            if number >= 0:
                self.times.append(1000 * (ended - began))
                self.sizes.append(self._bytes / len(self.paths))
            await asyncio.sleep(REST_SECONDS)
        writer.close()

    async def _listen(self, viewer):
        async for message in viewer:
            self._unheard -= 1
            self._bytes += len(message)
            if not self._unheard:
                self._all_heard.set_result(perf_counter())


async def post(reader, writer, key, command):
    body = json.dumps(command).encode()
    head = f"POST /api/battle/commands HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}"
    writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
    head = await reader.readuntil(b"\r\n\r\n")
    answer = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
    assert head.startswith(b"HTTP/1.1 200"), answer


async def audience(server, file, size, log_entries=0, *, step=step, by_gm=False):
    """The GM, two players a side and a table screen; the rest watch."""
    keys = server.create(file)
    server.command(keys["gm"], {"type": "start"})
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    for number in range(log_entries):
        # Two keys take turns, to stay within the limit on requests.
        await post(
            reader, writer, (keys["gm"], keys["sides"]["blue"])[number % 2], step(number + 1)
        )
        await asyncio.sleep(0.001)
    writer.close()
    seats = [f"/b/{key}/live/" for key in (keys["gm"], *2 * [*keys["sides"].values()])]
    watch = f"/b/{keys['watch']}/live/"
    paths = [*seats, f"{watch}?table", *[watch] * size][:size]
    return Crowd(server.port, paths, keys["gm"] if by_gm else keys["sides"]["blue"], step)


async def side_by_side(*crowds):
    """In alternating bouts, so that a busy moment on the machine falls on all of them."""
    async with AsyncExitStack() as stack:
        for crowd in crowds:
            await stack.enter_async_context(crowd.gathered())
        for _ in range(BOUTS):
            for crowd in crowds:
                await crowd.move(MOVES)


@contextmanager
def floor():
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        serve = (
            "import socket, sys, uvicorn; from tests.benchmarks.floor import application;"
            "config = uvicorn.Config(application, lifespan='off', log_level='error',"
            " ws_per_message_deflate=False);"
            "uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])"
        )
        command = [sys.executable, "-c", serve, str(listener.fileno())]
        with subprocess.Popen(command, cwd=CHECKOUT, pass_fds=[listener.fileno()]) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.terminate()


def mebibytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def timing(crowd):
    return f"{median(crowd.times):.1f} | {quantiles(crowd.times, n=20)[-1]:.1f}"


async def measure(server, floor_port):
    idle = mebibytes(server)
    small_file, great_file = (
        with_house_rules(armies.painted(f)) for f in (armies.SMALL, armies.GREAT)
    )
    async with (await audience(server, small_file, 200)).gathered() as crowd:
        await crowd.move(MOVES)
        print(f"Memory: {idle:.0f} MiB idle, {mebibytes(server):.0f} MiB with 200 viewers.\n")
    print("| Viewers | Pushes | Median ms | 95th percentile ms ", end="")
    print("| The floor's median ms | Times the floor |\n" + "|---" * 6 + "|")
    for size, compression in product(AUDIENCES, ("deflate", None)):
        ours, bare = await audience(server, small_file, size), Crowd(floor_port, ["/"] * size, "")
        ours.compression = compression
        await side_by_side(ours, bare)
        least = median(bare.times)
        figures = f"{timing(ours)} | {least:.1f} | {median(ours.times) / least:.1f}"
        print(f"| {size:,} | {'deflated' if compression else 'plain'} | {figures} |", flush=True)
    print("\n| Battle, with 10 viewers | Median ms | 95th percentile ms | Bytes to each viewer |")
    print("|---|---|---|---|")
    small, great = (
        await audience(server, small_file, 10),
        await audience(server, great_file, 10, LOG_ENTRIES),
    )
    await side_by_side(small, great)
    for name, crowd in (("Small", small), ("Great", great)):
        print(f"| {name} | {timing(crowd)} | {median(crowd.sizes):,.0f} |")


async def measure_fog(server):
    print("\n| With 10 viewers | Without fog: median ms | Under fog | 95th percentile | Bytes |")
    print("|---" * 5 + "|")
    sample = write_battle(samples()[SAMPLE].battle)
    great = with_house_rules(armies.wooded_and_hilly(armies.GREAT))
    troop = next(troop for troop in sample["troops"] if troop["side"] == "blue")

    def to_and_fro(number):
        squares = [[x - number % 2, y] for x, y in troop["squares"]]
        return {"type": "move", "troop": troop["id"], "squares": squares}

    for name, file, moves in (
        (f"The sample `{SAMPLE}`", sample, {"step": to_and_fro}),
        ("Great, wooded and hilly", great, {}),
        ("The same, to new ground", great, {"step": to_new_ground, "by_gm": True}),
    ):
        clear = await audience(server, file, 10, **moves)
        began = perf_counter()
        foggy = await audience(server, under_fog(file), 10, **moves)
        started = perf_counter() - began
        await side_by_side(clear, foggy)
        figures = f"{median(clear.times):.1f} | {timing(foggy)} | {median(foggy.sizes):,.0f}"
        print(f"| {name} (started in {started:.1f} s) | {figures} |", flush=True)


def main():
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with TemporaryDirectory() as data, RunningServer(data) as server, floor() as floor_port:
        asyncio.run(measure(server, floor_port))
        asyncio.run(measure_fog(server))


if __name__ == "__main__":
    main()
