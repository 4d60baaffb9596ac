"""What the server uses while nobody plays: alone, and with a crowd of watchers' pages open."""

import asyncio
from tempfile import TemporaryDirectory

from tests.benchmarks.armies import SMALL
from tests.benchmarks.pushes import mebibytes
from tests.benchmarks.usage import cpu_seconds
from tests.benchmarks.visitors import PATIENT, Visitor, seated, visiting
from tests.running_server import RunningServer

WATCHERS = 200
SECONDS = 60
"""A whole number of heartbeats, and of the protocol's pings."""


def main():
    print("| Pages open | Share of a core | Resident MiB |\n|---|---|---|")
    with TemporaryDirectory() as data, RunningServer(data) as server:
        asyncio.run(_measure(server))


async def _measure(server):
    await _report("None", server, SECONDS / 10)
    keys = server.create(SMALL)
    server.command(keys["gm"], {"type": "start"})
    crowd = [Visitor(server.port, keys["watch"], is_watcher=True) for _ in range(WATCHERS)]
    async with visiting(crowd, over=PATIENT.beat):
        await asyncio.gather(*(watcher.is_live.wait() for watcher in crowd))
        await _report(f"{WATCHERS} watchers", server, SECONDS)
        async with visiting(table := seated(server.port, keys)):
            await asyncio.gather(*(page.is_live.wait() for page in table))
            await _report("Those, the GM, two players and a TV", server, SECONDS)
        assert all(watcher.is_live.is_set() for watcher in crowd)


async def _report(name, server, seconds):
    await asyncio.sleep(1)
    before = cpu_seconds(server)
    await asyncio.sleep(seconds)
    share = (cpu_seconds(server) - before) / seconds
    print(f"| {name} | {share:.1%} | {mebibytes(server):.0f} |", flush=True)


if __name__ == "__main__":
    main()
