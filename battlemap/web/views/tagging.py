"""Gives troops a tag or takes it away, whatever other tags they have."""

from collections.abc import Collection, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from battlemap.access.callers import Caller
from battlemap.game.play import play
from battlemap.storage import store
from battlemap.util.text import fingerprint
from battlemap.web.views.guards import gm_key
from rules import Malformed
from rules.common.house_rules import HOUSE_RULES
from rules.core.army_columns import split_tags
from rules.core.battle import AnyBattle
from rules.core.tags import MAX_TAGS, tag_key, tidy_tags

MAX_OPEN_ROWS = 4
"""How many unused tags list the troops without being asked. Each row holds every troop."""


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def one_tag(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A tag's row in the House rules dialog. A POST names a troop to `add` or `remove`."""
    tag = request.GET.get("tag", "")
    if request.method == "POST":
        is_removal = "remove" in request.POST
        troops = request.POST.getlist("remove" if is_removal else "add")
        _retag(caller, troops, split_tags(tag), is_removal=is_removal)
    row = _row(store.current(caller.key.battle_id).battle, tag) | {"is_open": True}
    return render(request, "house_rules/tag_row.html", {"row": row})


@require_POST
@gm_key
def selected_troops(request: HttpRequest, caller: Caller) -> HttpResponse:
    form = request.POST
    tags = split_tags(form.get("tags", ""))
    _retag(caller, form.getlist("troop"), tags, is_removal="remove" in form)
    return HttpResponse(status=204)


def tag_rows(battle: AnyBattle) -> list[dict[str, Any]]:
    """A row for each tag that a house rule names."""
    named = (tag for rule in HOUSE_RULES.of(battle) for tag in (*rule.tags, *rule.against))
    rows = [_row(battle, tag) for tag in tidy_tags(named, "House rules")]
    for row in [row for row in rows if not row["count"]][:MAX_OPEN_ROWS]:
        row["is_open"] = True
    return rows


def tags_in_use(battle: AnyBattle) -> list[str]:
    return sorted(tidy_tags((tag for troop in battle.on_field for tag in troop.tags), "Troops"))


def _row(battle: AnyBattle, tag: str) -> dict[str, Any]:
    key = tag_key(tag)
    troops = [
        (troop, side, key in troop.tag_keys)
        for side in battle.sides
        for troop in battle.on_field
        if troop.side == side.id
    ]
    count = sum(has_tag for _, _, has_tag in troops)
    return {"tag": tag, "id": fingerprint(key), "troops": troops, "count": count}


def _retag(caller: Caller, ids: Collection[str], tags: Sequence[str], *, is_removal: bool) -> None:
    if not tags:
        raise Malformed("invalid", "Type a tag, such as “spears”.")
    ids, keys = set(ids), set(map(tag_key, tags))
    if not (troops := [troop for troop in caller.view.battle.on_field if troop.id in ids]):
        raise Malformed("unknown_troop", "That troop is no longer on the field.")
    edits = []
    for troop in troops:
        if is_removal:
            wanted = tuple(tag for tag in troop.tags if tag_key(tag) not in keys)
        else:
            wanted = tidy_tags((*troop.tags, *tags), troop.name)
        if len(wanted) > MAX_TAGS:
            raise Malformed("invalid", f"{troop.name} can have at most {MAX_TAGS} tags.")
        if wanted != troop.tags:
            edits.append({"type": "edit_troop", "troop": troop.id, "changes": {"tags": [*wanted]}})
    if edits:
        command = edits[0] if len(edits) == 1 else {"type": "batch", "commands": edits}
        play(caller.key.battle_id, caller.audience, command)
