"""Throwaway servers, each on a loopback port and in a temporary folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from secrets import token_hex

import psycopg

from tests.hosting.programs import required
from tests.hosting.waiting import until
from tests.running_server import PATIENCE_SECONDS, free_port


class Service:
    """Use it in a `with` block. It can be stopped and started again inside one."""

    def __init__(self):
        self.port = free_port()
        self.run_as = {}
        self._process = None

    def __enter__(self):
        # Not under pytest's folder, which no other user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="battlemap-service-"))
        try:
            self.command = self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        """Fills the folder, and gives the command that serves."""
        raise NotImplementedError

    def start(self):
        with (log := self.folder / "log").open("ab") as output:
            self._process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, stderr=output, **self.run_as
            )
        until(lambda: self._process.poll() is not None or self.is_ready())
        assert self._process.poll() is None, log.read_text()

    def stop(self):
        if self._process:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(PATIENCE_SECONDS)
            self._process = None

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def prepare(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [required("redis-server"), *address, "--save", ""]


class Postgres(Service):
    def prepare(self):
        self.programs = required("initdb").resolve().parent
        self._password = token_hex(8)
        (self.folder / "password").write_text(self._password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.run_as = {"user": "nobody", "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "nobody")
        login = ["--username=battlemap", "--pwfile=password", "--auth=scram-sha-256"]
        create = [self.programs / "initdb", "data", "--no-sync", "--no-locale", "-EUTF8", *login]
        subprocess.run(create, cwd=self.folder, check=True, stdout=subprocess.PIPE, **self.run_as)
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.programs / "postgres", "-D", "data", "-F", *address]

    def is_ready(self):
        try:
            psycopg.connect(self._url_of("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The address of an empty one."""
        name = f"battles_{token_hex(4)}"
        with psycopg.connect(self._url_of("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url_of(name)

    def _url_of(self, name):
        return f"postgres://battlemap:{self._password}@127.0.0.1:{self.port}/{name}"
