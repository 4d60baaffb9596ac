"""The floor: a bare ASGI app that broadcasts 1.2 kB when it gets a POST."""

MESSAGE = {"type": "websocket.send", "text": "x" * 1200}
viewers = set()


async def application(scope, receive, send):
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await send(MESSAGE)
        viewers.add(send)
        await receive()
        viewers.discard(send)
        return
    for viewer in list(viewers):
        await viewer(MESSAGE)
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"2")]}
    )
    await send({"type": "http.response.body", "body": b"{}"})
