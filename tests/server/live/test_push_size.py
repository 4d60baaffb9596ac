"""What a move costs on the wire."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.uri import parse_uri

from battlemap.live.compression import deflated_frame
from battlemap.samples import samples
from rules import write_battle
from tests.running_server import PATIENCE_SECONDS, RunningServer
from tests.server.cast import Game, ford, slingers_to
from tests.server.pushes import Pushes

BUDGET, FRAME_HEADER = 3000, 4
ROUNDS = 3


@pytest.mark.parametrize("slug", samples())
@pytest.mark.thinned(one_in=5)
def test_every_move_on_a_sample_is_pushed_in_3_kb(db, slug):
    battle = samples()[slug].battle
    game = Game(write_battle(battle))
    pushes, moves = Pushes(game), []
    for side in battle.sides * ROUNDS:
        game.send({"type": "delegate", "side": side.id})
        moves += (
            text
            for texts in pushes.since_last_time().values()
            for text in texts
            if {event["type"] for event in json.loads(text)["events"]} == {"moved"}
        )
        if side == battle.sides[-1]:
            game.send({"type": "end_round"})
    assert moves
    assert max(len(deflated_frame(text, 15)) for text in moves) <= BUDGET


def next_event(line, protocol):
    """With the bytes that it took."""
    size = 0
    while not (events := protocol.events_received()):
        byte = line.recv(1)
        assert byte, "The socket was closed"
        protocol.receive_data(byte)
        size += 1
    return events[0], size


def test_a_push_is_compressed_for_each_client_that_offers_it(tmp_path):
    offers = {15: {}, 9: {"server_max_window_bits": 9}, None: None}
    with RunningServer(tmp_path) as server:
        key = server.create(ford())["gm"]
        address = parse_uri(f"ws://127.0.0.1:{server.port}/b/{key}/live/")
        for x, (window_bits, offer) in enumerate(offers.items(), 1):
            extensions = [ClientPerMessageDeflateFactory(**offer)] if window_bits else None
            protocol = ClientProtocol(address, extensions=extensions)
            protocol.send_request(protocol.connect())
            with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as line:
                line.sendall(b"".join(protocol.data_to_send()))
                for _ in "handshake", "view":
                    next_event(line, protocol)
                server.command(key, slingers_to(x, override=True))
                push, size = next_event(line, protocol)
            assert json.loads(text := bytes(push.data))["troops"] == ["slingers"]
            if window_bits:
                assert size == len(deflated_frame(text.decode(), window_bits)) < len(text)
            else:
                assert size == len(text) + FRAME_HEADER
