"""Runs Python commands by forking a process that has already loaded Battlemap.

Loading is most of a start, and the tests make over a hundred. Each fork reads its own
settings, and exits as any Python program does.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from threading import Lock

_one_request_at_a_time = Lock()


class Fork:
    """What the tests use of `subprocess.Popen`, for `python -c CODE ...` or `python FILE ...`."""

    def __init__(self, command, cwd, env, stdout, stderr):
        self.command, self.returncode = command, None
        streams = [os.devnull, stdout.name, stderr.name]
        self.pid = _ask(words=command[1:], cwd=str(cwd), env=env, streams=streams)

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(self.command, seconds)
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(**request):
    with _one_request_at_a_time:
        launcher = _launcher()
        print(json.dumps(request), file=launcher.stdin, flush=True)
        return json.loads(launcher.stdout.readline())


@cache
def _launcher():
    launcher = subprocess.Popen(
        [sys.executable, "-u", "-Xutf8", "-c", f"from {__name__} import serve; serve()"],
        cwd=Path(__file__).resolve().parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(launcher.communicate)
    return launcher


def serve():
    """The launcher's own process. It ends when its input does."""
    from tests.preloading import preload

    gc.set_threshold(50_000)
    preload()
    # A fork that collected these objects would have to copy their pages of memory.
    gc.freeze()
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
            print(json.dumps(os.waitstatus_to_exitcode(status) if has_ended else None))
        elif pid := os.fork():
            print(pid)
        else:
            _run_command(**request)


def _run_command(words, cwd, env, streams):
    for number, path in enumerate(streams):
        with Path(path).open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = words
    if words[0] == "-c":
        exec(words.pop(1), {"__name__": "__main__"})
    else:
        runpy.run_path(words[0], run_name="__main__")
    sys.exit()
