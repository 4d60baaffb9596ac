"""The `battlemap` command."""

import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import django
import segno
import uvicorn
from channels.exceptions import InvalidChannelLayerError
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.urls import reverse

from battlemap.forecast_command import forecast

DEFAULT_PORT = 8420


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Where battles are kept.  [default: your user data folder]",
)
@click.option("--lan", is_flag=True, help="Also serve phones and screens on the local network.")
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@click.version_option(package_name="battlemap")
def main(port: int, data_dir: Path | None, lan: bool, no_browser: bool) -> None:
    """Serve Battlemap, and open the host's page."""
    if click.get_current_context().invoked_subcommand:
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "battlemap.settings"
    os.environ["BATTLEMAP_LAN"] = str(lan)
    if data_dir:
        os.environ["BATTLEMAP_DATA_DIR"] = str(data_dir)
    listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
    _set_up()

    config = uvicorn.Config(
        "battlemap.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=64 * 1024,
        timeout_graceful_shutdown=3,
    )
    config.load()
    link = _announce(listener.getsockname()[1])
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])
    connection.close()


main.add_command(forecast)


def _set_up() -> None:
    try:
        django.setup()
        # This leaves a connection open, which spares SQLite a checkpoint after every request.
        call_command("migrate", verbosity=0, interactive=False)
        call_command("collectstatic", verbosity=0, interactive=False, clear=True)
        # Otherwise it would first fail in a room, where pages would just stop following.
        get_channel_layer()
    except OSError as error:
        message = f"Cannot use the data folder: {error}. Choose another with --data-dir."
        raise click.ClickException(message) from None
    except (DatabaseError, ImproperlyConfigured) as error:
        raise click.ClickException(f"Cannot use the database: {error}") from None
    except InvalidChannelLayerError:
        raise click.ClickException("REDIS_URL needs the package channels-redis.") from None


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "it is in use, perhaps by Battlemap itself" if in_use else error.strerror
        message = f"Cannot listen on port {port}: {cause}. Choose another with --port."
        raise click.ClickException(message) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(port: int) -> str:
    from battlemap.addresses import lan_url  # Its models can be imported only after set-up.

    home = reverse("home", args=[settings.HOST_KEY])
    link = f"http://127.0.0.1:{port}{home}"
    click.echo(f"Battlemap is running. Your battles are at:\n\n    {link}\n")
    if lan := lan_url(port):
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
