"""Carries out a form or upload once, however often it is sent with the same `Idempotency-Key`.

Commands do not need this, because their `id` is saved with their log entry.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from battlemap.models import Receipt
from rules import Illegal

KEPT_FOR = timedelta(days=1)
UNFINISHED = (
    "That was sent before and has not finished. Try again in a moment, "
    "or reload the page to see whether it was done."
)


def answer_once(request: HttpRequest, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Call this after checking the key, so that a stranger cannot store or read a response."""
    if request.method != "POST" or not (request_id := request.headers.get("Idempotency-Key")):
        return respond()
    # The key is in the path or the header, so one key cannot read another's response.
    sent = request.get_full_path(), request.headers.get("Authorization"), request_id
    digest = sha256(repr(sent).encode()).hexdigest()
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    # Avoid a transaction around the view: a slow upload would block every battle's writes.
    receipt, is_first = Receipt.objects.get_or_create(digest=digest)
    if not is_first:
        if receipt.status is None:
            raise Illegal("unfinished", UNFINISHED)
        return HttpResponse(bytes(receipt.body), status=receipt.status, headers=receipt.headers)
    response = None
    try:
        response = respond()
        return response
    finally:
        # Keep the response even if this fails. An unfinished receipt still blocks a resend.
        with suppress(DatabaseError):
            _finish(receipt, response)


def _finish(receipt: Receipt, response: HttpResponse | None) -> None:
    """A request that was refused, or that failed, may be tried again."""
    if response is None or response.status_code >= 400:
        receipt.delete()
        return
    receipt.status, receipt.body = response.status_code, response.content
    receipt.headers = dict(response.headers)
    receipt.save()
