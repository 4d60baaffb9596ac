"""Serving: the `battlemap` command with no subcommand."""

import atexit
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress

import click
import segno
import uvicorn
from channels.exceptions import InvalidChannelLayerError
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from battlemap.cli.listener import event_loop, listen
from battlemap.cli.setup import explained, open_database


def serve(port: int, workers: int, *, lan: bool, opens_browser: bool) -> None:
    if workers > 1 and not os.environ.get("REDIS_URL"):
        raise click.ClickException(
            "More than one worker needs REDIS_URL, or they would not hear of each other's moves."
        )
    os.environ["BATTLEMAP_LAN"] = str(lan)
    listener = listen("0.0.0.0" if lan else "127.0.0.1", port, workers)
    _set_up()
    config = uvicorn.Config(
        "battlemap.asgi:application",
        workers=workers,
        loop=event_loop(),
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=64 * 1024,
        ws="battlemap.live.compression:CompressingProtocol",
        timeout_graceful_shutdown=3,
    )
    if workers == 1:
        config.load()
    _stop_cleanly()
    link = _announce(listener.getsockname()[1])
    if opens_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run(sockets=[listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _stop_cleanly() -> None:
    """Uvicorn raises a signal again once it has stopped, and by default that ends the process."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The terminal's window was closed. Under nohup that is ignored, and stays so.
    hang_up = signal.Signals["SIGBREAK" if os.name == "nt" else "SIGHUP"]
    if signal.getsignal(hang_up) == signal.SIG_DFL:
        signal.signal(hang_up, lambda *_: signal.raise_signal(signal.SIGTERM))
    # By then the threads that serve requests have ended.
    atexit.register(_close_database)


def _close_database() -> None:
    """Leaves everything in SQLite's one file. If it cannot, the write-ahead log keeps the rest."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()


def _set_up() -> None:
    open_database()
    with explained():
        # Held until the end, so that `restore` can tell that the server is running.
        connection.ensure_connection()
        # Pages load bundles and WOFF2 fonts, and compressing the rest would slow every start.
        flags = ("--clear", "--no-input", "--ignore=js", "--ignore=css", "--ignore=*.ttf")
        # The checks refuse a data folder whose "static" is the checkout's own.
        call_command("collectstatic", *flags, verbosity=0, skip_checks=False)
    try:
        # Otherwise it would first fail in a room, where pages would just stop following.
        get_channel_layer()
    except InvalidChannelLayerError:
        raise click.ClickException("REDIS_URL needs channels-redis, the “redis” extra.") from None
    _allow_many_sockets()


def _allow_many_sockets() -> None:
    """The usual limit of open files, 1,024 or less, is too few for a stream's audience."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_000), hard))


def _announce(port: int) -> str:
    from battlemap.access.addresses import lan_url, public_origin  # Models load only after set-up.

    home = reverse("home", args=[settings.HOST_KEY])
    link = f"http://127.0.0.1:{port}{home}"
    click.echo(f"Battlemap is running. Your battles are at:\n\n    {link}\n")
    if settings.PUBLIC_URL:
        click.echo(f"From anywhere else:\n\n    {public_origin()}{home}\n")
    elif lan := lan_url(port):
        click.echo(f"From another device of yours on this network:\n\n    {lan}{home}\n")
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(lan + home).terminal(compact=is_unicode, border=2)
    elif settings.SERVES_LAN:
        click.echo("This machine is not on a network, so no other device can join yet.")
    else:
        click.echo("Only this machine can join. Add --lan for phones and screens on your Wi-Fi.")
    click.echo("Keep that link to yourself; players get theirs from Share in a battle.")
    click.echo(f"Data folder: {settings.DATA_DIR}\nPress Ctrl+C to stop.")
    return link
