"""The real `battlemap` command, run as a child process on a loopback port."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.launcher import Fork

COMMAND = [sys.executable, "-c", "from battlemap.cli import main; main()", "--no-browser"]
CHECKOUT = Path(__file__).resolve().parent.parent
DATABASE = "battlemap.sqlite3"
PATIENCE_SECONDS = 60

_SETTINGS = ("BATTLEMAP_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
_without_proxy = build_opener(ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    return kept | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}


def _takes_shortcuts(env):
    """Only in tests, not benchmarks. A fork would ignore the interpreter's own variables."""
    is_test = "PYTEST_CURRENT_TEST" in os.environ and sys.platform == "linux"
    return is_test and not any(name.startswith("PYTHON") for name in env)


def _launch(command, env, shortcuts, output, errors):
    start = Fork if shortcuts else partial(subprocess.Popen, stdin=subprocess.DEVNULL)
    with output.open("ab") as stdout, errors.open("ab") as stderr:
        words, env = list(map(str, command)), clean_environment() | env
        return start(words, cwd=CHECKOUT, env=env, stdout=stdout, stderr=stderr)


def run_to_end(command, env, *, shortcuts=True):
    """Like `subprocess.run`, for a Python command."""
    with tempfile.TemporaryDirectory() as folder:
        logs = Path(folder, "output"), Path(folder, "errors")
        process = _launch(command, env, shortcuts and _takes_shortcuts(env), *logs)
        try:
            status = process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, status, *(f.read_text("utf-8") for f in logs))


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, DATABASE).touch()  # So that the folder is not empty.
        RunningServer(folder).start().stop()
        return Path(folder, DATABASE).read_bytes()


class RunningServer:
    """Use it in a `with` block, or call `start` and `stop`.

    A test's server takes two shortcuts: it is forked, and an empty folder gets a migrated
    database. Without them it starts just as a host's does.
    """

    def __init__(self, data_dir, *flags, env=None, command=COMMAND, shortcuts=True):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.host_key = None
        self._program = command
        self._flags = flags
        self._env = env or {}
        self._shortcuts = shortcuts and _takes_shortcuts(self._env)
        self._process = None
        self._log = None
        self._earlier_output = ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def output(self):
        """All that the command has printed, over every start."""
        return self._earlier_output + self._current_output()

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        is_empty = self.data_dir.is_dir() and not any(self.data_dir.iterdir())
        if self._shortcuts and is_empty and "DATABASE_URL" not in self._env:
            (self.data_dir / DATABASE).write_bytes(_empty_database())
        handle, name = tempfile.mkstemp(prefix="battlemap-", suffix=".log")
        os.close(handle)
        self._log = Path(name)
        command = [*self._program, "--port", self.port, "--data-dir", self.data_dir, *self._flags]
        self._process = _launch(command, self._env, self._shortcuts, self._log, self._log)
        try:
            self._wait_until_serving()
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """Ends it as Ctrl+C does, and returns its exit status."""
        return self._end(signal.SIGINT if os.name == "posix" else signal.SIGTERM)

    def send(self, ending_signal):
        """Ends it with that signal, and returns its exit status."""
        return self._end(ending_signal)

    def kill(self):
        """Ends it with no chance to tidy up."""
        return self._end(getattr(signal, "SIGKILL", signal.SIGTERM))

    def restart(self):
        self.stop()
        return self.start()

    def create(self, battle_file):
        status, body = self.call("/api/battles", self.host_key, battle_file)
        assert status == 201, body
        return body["keys"]

    def state(self, key):
        status, body = self.call("/api/battle", key)
        assert status == 200, body
        return body

    def command(self, key, command):
        return self.call("/api/battle/commands", key, command)

    def call(self, path, key, body=None):
        """The status and JSON of an API call: a POST if there is a body."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        status, text = self.fetch(path, data, headers)
        return status, json.loads(text)

    def fetch(self, path, data=None, headers=None):
        """The status and text of any request."""
        status, body = self.fetch_bytes(path, data, headers)
        return status, body.decode()

    def fetch_bytes(self, path, data=None, headers=None):
        request = Request(self.url + path, data, headers or {})
        try:
            response = _without_proxy.open(request, timeout=PATIENCE_SECONDS)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read()

    def _current_output(self):
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log else ""

    def _wait_until_serving(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "Ctrl+C" not in (output := self._current_output()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.host_key = re.search(rf"{re.escape(self.url)}\S*?/host/([^/\s]+)/", output)[1]
        assert self.fetch("/health")[0] == 200, self.output

    def _end(self, how):
        if self._process is None:
            return None
        process, self._process = self._process, None
        process.send_signal(how)
        try:
            return process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
            self._earlier_output = self.output
            self._log.unlink()
            self._log = None
