"""Waits for what other processes do in their own time."""

import time
from contextlib import suppress

from tests.running_server import PATIENCE_SECONDS
from tests.server.sockets import heard


def until(is_so):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := is_so()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return found


def next_of(kind, socket, is_wanted=lambda message: True):
    """Passes over every other message."""
    while (message := heard(socket))["type"] != kind or not is_wanted(message):
        pass
    return message


def relayed(signal, sender, receiver):
    """A signal may be lost, so it is repeated until one arrives."""

    def attempt():
        sender.send(signal)
        with suppress(TimeoutError):
            while '"sender"' not in (text := receiver.recv(0.2)):
                pass
            return text

    return until(attempt)
