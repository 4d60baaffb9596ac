"""Forms sent to the real server as a page sends them, with its cookie and CSRF token."""

from urllib.parse import urlencode

CSRF_TOKEN = "t" * 32


def submit(server, path, form, **headers):
    csrf = {"Cookie": f"battlemap_csrf={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    sent = {"HX-Request": "true", "Origin": server.url, **csrf, **headers}
    return server.fetch(path, urlencode(form).encode(), sent)
