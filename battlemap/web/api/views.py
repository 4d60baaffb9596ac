from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from battlemap.access import callers
from battlemap.files.tables import read_sheets
from battlemap.game import battles
from battlemap.game.play import check_expected, split_envelope
from battlemap.game.preview import preview_as_json
from battlemap.game.real_dice import submit
from battlemap.storage import store
from battlemap.web.api.json_io import json_response, read_body, read_json, refusal_response
from battlemap.web.armies import add_army, only_sheet
from battlemap.web.art_upload import upload_art
from battlemap.web.map_upload import upload_map
from battlemap.web.resends import answer_once
from rules import Forbidden, Malformed, Refusal, read_battle
from rules.army.reading import read_army
from rules.ignored_fields import ignored_fields

Call = Callable[[HttpRequest, str], HttpResponse]


def api(method: str) -> Callable[[Call], Callable[[HttpRequest], HttpResponse]]:
    """Passes the bearer key to the view, and turns any Refusal into a JSON error."""

    def decorate(call: Call) -> Callable[[HttpRequest], HttpResponse]:
        @csrf_exempt
        @wraps(call)
        def view(request: HttpRequest) -> HttpResponse:
            if request.method != method:
                response = refusal_response(Refusal("wrong_method", f"Use {method} here."), 405)
                response["Allow"] = method
                return response
            scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
            try:
                if scheme.lower() != "bearer":
                    raise callers.UnknownKey("Send the header “Authorization: Bearer KEY”.")
                return call(request, secret.strip())
            except Refusal as refusal:
                return refusal_response(refusal)

        return view

    return decorate


def upload(view: Callable[[HttpRequest, callers.Caller], HttpResponse]) -> Call:
    """Lets only the GM send the file, and takes it once however often it is resent."""

    @wraps(view)
    def call(request: HttpRequest, secret: str) -> HttpResponse:
        if not (caller := _identify(secret)).audience.is_gm:
            raise Forbidden("gm_only", "Only the GM can upload files.")
        return answer_once(request, lambda: view(request, caller))

    return call


@api("POST")
def create_battle(request: HttpRequest, secret: str) -> HttpResponse:
    if not callers.is_host_key(secret):
        callers.identify(secret)
        raise Forbidden("host_only", "Only the host key can create a battle.")
    battle = read_battle(raw := read_json(request))
    ignored = [field._asdict() for field in ignored_fields(raw, battle)]
    keys = battles.keys_of(store.create(battle))
    return json_response({"keys": keys, "ignored_fields": ignored}, status=201)


@api("GET")
def battle(request: HttpRequest, secret: str) -> HttpResponse:
    return json_response(_identify(secret).view.as_json())


@api("POST")
def command(request: HttpRequest, secret: str) -> HttpResponse:
    answer = submit(_identify(secret), read_json(request))
    return json_response(answer, 202 if "waiting" in answer else 200)


@api("POST")
def preview_command(request: HttpRequest, secret: str) -> HttpResponse:
    caller = _identify(secret)
    envelope, command = split_envelope(read_json(request))
    check_expected(caller.snapshot, envelope)
    return json_response(preview_as_json(caller, command))


@api("POST")
@upload
def roster(request: HttpRequest, caller: callers.Caller) -> HttpResponse:
    battle, side = caller.view.battle, request.GET.get("side") or None
    if side and side not in battle.sides_by_id:
        raise Malformed("unknown_side", f"There is no side “{side[:80]}”.")
    sheets = read_sheets(read_body(request, "An army list"), battle.rules.layout.columns)
    reading = read_army(battle, only_sheet(sheets, request.GET.get("sheet", "")), side)
    if (hidden := request.GET.get("hidden", "false")) not in ("true", "false"):
        raise Malformed("invalid", f"“hidden” must be true or false, not “{hidden[:80]}”.")
    if hidden == "true":
        reading.hide_all()
    unread = [heading.words or str(heading) for heading in reading.headings if not heading.column]
    notes = {"ignored_columns": unread, "passed_over": reading.passed_over}
    return json_response(add_army(caller, reading)._asdict() | notes)


@api("POST")
@upload
def map_file(request: HttpRequest, caller: callers.Caller) -> HttpResponse:
    outcome, windows = upload_map(request, caller, request.GET.get("name", ""))
    return json_response(outcome._asdict() | {"windows": windows})


@api("POST")
@upload
def art_file(request: HttpRequest, caller: callers.Caller) -> HttpResponse:
    return json_response(upload_art(request, caller)._asdict())


def _identify(secret: str) -> callers.Caller:
    if callers.is_host_key(secret):
        raise Forbidden("battle_key_needed", "Use one of the battle's own keys, not the host key.")
    return callers.identify(secret)
