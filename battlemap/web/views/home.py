"""The host's home: all battles, and the ways to start one."""

import secrets
from dataclasses import replace
from typing import get_args
from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battlemap.access import callers
from battlemap.access.audience import Audience
from battlemap.files.archive import import_battle, read_any_battle
from battlemap.files.maps import looks_like_json
from battlemap.game import battles, campaign
from battlemap.game.play import play
from battlemap.models import Battle, Key, Role
from battlemap.render import palette
from battlemap.render.troops import body_path
from battlemap.samples import samples
from battlemap.storage import store
from battlemap.util.limits import FORM_OVERHEAD, LARGE_FILE, check_size
from battlemap.web.api.json_io import declared_size
from battlemap.web.views.field_choice import FieldChoice
from battlemap.web.views.guards import host_key
from battlemap.web.views.next_battle import make_from_form
from battlemap.web.views.problems import refused
from rules import Malformed, Refusal, read_battle
from rules.battle_file import FORMAT
from rules.catalogue import RULE_SETS
from rules.core.battle import AnyBattle
from rules.grid.field import Theme
from rules.grid.generation.kinds import KINDS
from rules.ignored_fields import IgnoredField

AS_GM = Audience(Role.GM)
AN_HOUR = 60 * 60


@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    """Takes the host key, or the whole host link."""
    pasted = request.POST.get("key", "").strip()
    try:
        if pasted and callers.is_host_key(pasted.rpartition("/host/")[2].removesuffix("/")):
            return redirect("home", settings.HOST_KEY)
    except Refusal as refusal:
        return refused(request, refusal)
    return render(request, "home/welcome.html", {"is_wrong": bool(pasted)})


@require_safe
@host_key
def home(request: HttpRequest) -> HttpResponse:
    rule_sets = [(rules, rules.options_type.styles) for rules in RULE_SETS.values()]
    fields = {"kinds": list(KINDS), "themes": get_args(Theme), "seed": secrets.randbelow(10**6)}
    context = {"samples": samples().values(), "rule_sets": rule_sets, **fields, **_library()}
    return render(request, "home/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@host_key
def new(request: HttpRequest) -> HttpResponse:
    """GET draws the field that the same values would get in a POST."""
    if request.method != "POST":
        return _image(request, {"field": FieldChoice.read(request.GET.dict()).field()})
    form = request.POST
    size = {name: _whole_number(form.get(name, "")) for name in ("width", "height")}
    sides = [{"id": id_, "name": form.get(id_, "").strip()} for id_ in ("blue", "red")]
    named = {"name": form.get("name", "").strip(), "rules": form.get("rules")}
    options = _options_of_style(form.get("rules", ""), form.get("style", ""))
    battle = read_battle({"format": FORMAT, "sides": sides, "options": options, **named, **size})
    field = FieldChoice.read(form.dict()).field()
    return _open(request, store.create(replace(battle, field=field)))


@require_POST
@host_key
def open_file(request: HttpRequest) -> HttpResponse:
    """An exported battle, or a battle file."""
    size = declared_size(request) - FORM_OVERHEAD
    check_size(size, LARGE_FILE, "An exported battle")
    if not isinstance(upload := request.FILES.get("file"), UploadedFile):
        raise Malformed("invalid", "Choose a file to open.")
    if not looks_like_json(upload):
        return _open(request, import_battle(upload))
    ignored: list[IgnoredField] = []
    battle = read_any_battle(upload, ignored.append)
    battle_id = store.create(battle)
    if not ignored:
        return _open(request, battle_id)
    context = {"name": battle.name, "ignored": ignored, "address": _gm_address(battle_id)}
    return render(request, "home/ignored_fields.html", context | _library())


@require_http_methods(["GET", "HEAD", "POST"])
@host_key
def play_sample(request: HttpRequest, sample: str) -> HttpResponse:
    """GET draws the sample, and POST starts a battle from it."""
    if sample not in samples():
        raise Http404
    if request.method != "POST":
        image = _image(request, _picture(samples()[sample].battle))
        # A sample changes only with an upgrade, and the host's page shows them all on every visit.
        patch_cache_control(image, private=True, max_age=AN_HOUR)
        return image
    battle_id = store.create(samples()[sample].battle)
    play(battle_id, AS_GM, {"type": "start"})
    return _open(request, battle_id)


@require_POST
@host_key
def manage(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    get_object_or_404(Battle, pk=battle_id)
    match request.POST.get("action"):
        case "rename":
            name = request.POST.get("name", "").strip()
            play(battle_id, AS_GM, {"type": "rename", "name": name})
        case "duplicate":
            battles.duplicate(battle_id)
        case "next":
            return _open(request, make_from_form(request, battle_id).battle_id)
        case "delete":
            campaign.invite(battle_id, is_open=False)
            battles.delete(battle_id)
        case "restore":
            battles.restore(battle_id)
        case _:
            raise Malformed("invalid", "A battle can be renamed, duplicated, deleted or restored.")
    just_deleted = request.POST["action"] == "delete"
    return render(request, "home/library.html", {"just_deleted": just_deleted, **_library()})


@require_safe
@host_key
def thumbnail(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    get_object_or_404(Battle, pk=battle_id)
    # The public view: players may be looking over the host's shoulder.
    view = Audience(Role.WATCH).view(store.current(battle_id))
    base = reverse("battle", args=[battles.keys_of(battle_id)["watch"]])
    return render(request, "home/thumbnail.html", {"picture": _picture(view.battle), "base": base})


def _library() -> dict[str, object]:
    gm_keys = Key.objects.filter(role=Role.GM).select_related("battle")
    keys = gm_keys.defer("battle__field", "battle__parts").order_by("-battle__played_at")
    return {
        "host_key": settings.HOST_KEY,
        "rules_by_id": RULE_SETS,
        "kept": [key for key in keys if not key.battle.deleted_at],
        "gm_secrets": {key.secret for key in keys if not key.battle.deleted_at},
        "deleted": [key.battle for key in keys if key.battle.deleted_at],
    }


def _picture(battle: AnyBattle) -> dict[str, object]:
    sides = battle.sides_by_id
    shapes = ((sides[troop.side].colour, body_path(troop.formation)) for troop in battle.on_field)
    bodies = [(palette.SIDES[colour][0], palette.RIMS[colour], path) for colour, path in shapes]
    return {"field": battle.field, "bodies": bodies}


def _image(request: HttpRequest, picture: dict[str, object]) -> HttpResponse:
    return render(request, "home/thumbnail.html", {"picture": picture}, "image/svg+xml")


def _gm_address(battle_id: UUID) -> str:
    return reverse("battle", args=[battles.keys_of(battle_id)["gm"]])


def _open(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    address = _gm_address(battle_id)
    return (
        HttpResponseClientRedirect(address) if getattr(request, "htmx", None) else redirect(address)
    )


def _options_of_style(rules_id: str, style: str) -> dict[str, object]:
    styles = RULE_SETS[rules_id].options_type.styles if rules_id in RULE_SETS else {}
    if not (style and styles):
        return {}
    if style not in styles:
        raise Malformed("invalid", f"The style must be one of: {', '.join(styles)}.")
    return dict(styles[style].options)


def _whole_number(text: str) -> int | str:
    """What is not a number is passed on, for the battle file's reader to complain of."""
    return int(text) if text.strip().isdecimal() and len(text) < 10 else text
