"""JSON for pages, sockets and the API."""

import msgspec

# Templates deal in a subclass of str, which msgspec does not take for one.
_encoder = msgspec.json.Encoder(enc_hook=str.__str__)


def json_text(value: object) -> str:
    return _encoder.encode(value).decode()
