"""A crowd of watchers coming back after a restart, or opening one link at the same moment."""

import asyncio
import resource
from multiprocessing import get_context
from os import getloadavg
from tempfile import TemporaryDirectory
from time import monotonic

from tests.benchmarks.armies import SMALL, step
from tests.benchmarks.neighbours import peak_memory
from tests.benchmarks.visitors import Visitor, visiting
from tests.running_server import RunningServer

CASES = (("Restart", 200), ("Restart", 1000), ("One link", 250), ("One link", 1000))
PATIENCE_SECONDS = 40


def main(cases=CASES):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    print("| Case | Watchers | Live | The last, s | GM, player and TV, slowest s ", end="")
    print("| A new table screen, s | Server's peak MiB |\n" + "|---" * 7 + "|")
    for case, size in cases:
        with TemporaryDirectory() as data, RunningServer(data) as server:
            figures = asyncio.run(_measure(server, case == "Restart", size))
            print(f"| {case} | {size:,} | {figures} | {peak_memory(server)} |", flush=True)
    print(f"\nThe load average is {getloadavg()[0]:.1f}.")


async def _measure(server, restarts, size):
    keys = server.create(SMALL)
    server.command(keys["gm"], {"type": "start"})
    port, watch = server.port, keys["watch"]
    seated = [Visitor(port, keys["gm"]), Visitor(port, keys["sides"]["blue"])]
    seated.append(Visitor(port, watch, is_table=True))
    newcomer = Visitor(port, watch, is_table=True)
    table_files = await newcomer.files()
    files = None if restarts else await Visitor(port, watch).files()

    # The crowd has its own process, so that its work does not delay the others' clients.
    context = get_context("spawn")
    pipe, other_end = context.Pipe()
    crowd = context.Process(target=_run_crowd, args=(other_end, port, watch, size, files))
    crowd.start()
    other_end.close()
    try:
        await asyncio.to_thread(pipe.recv)
        async with visiting(seated if restarts else []):
            if restarts:
                await _times_live(seated)
                await asyncio.to_thread(server.restart)
            began = monotonic()
            pipe.send("The server is there.")
            # Those who are not back yet miss a move, and so need a whole view.
            await asyncio.to_thread(server.command, keys["gm"], step(0))
            await asyncio.sleep(0.5)
            opened = monotonic()
            async with visiting([] if restarts else seated), visiting([newcomer], table_files):
                players, table = await _times_live(seated), await _times_live([newcomer])
                watchers = await asyncio.to_thread(pipe.recv)
    finally:
        crowd.kill()
        crowd.join()
    figures = (
        _slowest(watchers, size, began),
        _slowest(players, len(seated), began if restarts else opened),
        _slowest(table, 1, opened),
    )
    return " | ".join([f"{len(watchers):,}", *figures])


def _run_crowd(pipe, port, key, size, files):
    async def run():
        crowd = [Visitor(port, key, is_watcher=True) for _ in range(size)]
        async with visiting([] if files else crowd):
            if not files:
                assert len(await _times_live(crowd)) == size
            pipe.send("Ready.")
            await asyncio.to_thread(pipe.recv)
            async with visiting(crowd if files else [], files):
                pipe.send(await _times_live(crowd))
                await asyncio.sleep(PATIENCE_SECONDS)

    asyncio.run(run())


async def _times_live(visitors):
    """When each became live, leaving out those that never did."""
    waits = [asyncio.create_task(visitor.is_live.wait()) for visitor in visitors]
    await asyncio.wait(waits, timeout=PATIENCE_SECONDS)
    return [visitor.live_at for visitor in visitors if visitor.is_live.is_set()]


def _slowest(times, expected, since):
    return f"{max(times) - since:.1f}" if len(times) == expected else f"over {PATIENCE_SECONDS}"


if __name__ == "__main__":
    main()
