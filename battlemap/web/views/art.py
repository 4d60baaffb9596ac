"""Serves banners and portraits. One that a key may not see answers as if it did not exist."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from battlemap.access.callers import Caller
from battlemap.models import LogEntry, MapImage
from battlemap.storage.log_pages import newest_first
from battlemap.web.views.guards import any_key
from battlemap.web.views.maps import picture_response
from rules.common.art import art_digests
from rules.core.battle import AnyBattle
from rules.core.changes import reversed_changes, with_changes


@require_safe
@any_key
def image(request: HttpRequest, caller: Caller, digest: str) -> HttpResponse:
    if not _may_see_now(caller, digest):
        raise Http404
    return picture_response(_stored(caller, digest))


@require_safe
@any_key
def image_in_replay(request: HttpRequest, caller: Caller, digest: str) -> HttpResponse:
    """A replay also shows pictures that have since been replaced, removed or hidden."""
    found = _stored(caller, digest)
    if not (_may_see_now(caller, digest) or _saw_earlier(caller, digest)):
        raise Http404
    return picture_response(found)


def _stored(caller: Caller, digest: str) -> MapImage:
    return get_object_or_404(MapImage, battle_id=caller.key.battle_id, digest=digest, is_art=True)


def _may_see_now(caller: Caller, digest: str) -> bool:
    return caller.audience.is_gm or digest in art_digests(caller.view.battle)


def _saw_earlier(caller: Caller, digest: str) -> bool:
    view = caller.view
    replayed = {view.first_version, *view.log.values_list("version", flat=True)}
    return any(
        digest in art_digests(view.as_it_was(version, battle).battle)
        for version, battle in _earlier_moments(caller)
        if version in replayed and digest in art_digests(battle)
    )


def _earlier_moments(caller: Caller) -> Iterator[tuple[int, AnyBattle]]:
    """The whole battle at each version, from the latest back to the replay's first."""
    view, battle = caller.view, caller.snapshot.battle
    log = LogEntry.objects.filter(
        battle_id=view.battle_id, version__gt=view.first_version, version__lte=view.version
    )
    for entry in newest_first(log.only("version", "changes"), at_once=500):
        battle = with_changes(battle, reversed_changes(entry.changes))
        yield entry.version - 1, battle
