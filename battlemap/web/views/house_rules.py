"""The House rules dialog. Each change is made at once, to the list as it then stands."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battlemap.access import callers
from battlemap.access.callers import Caller
from battlemap.game.play import play
from battlemap.render.house_rules import (
    condition_blanks,
    effect_blanks,
    in_the_forms_words,
    sentence_of,
)
from battlemap.storage import store
from battlemap.util.text import fingerprint
from battlemap.web.other_battles import other_battles
from battlemap.web.views.guards import any_key, gm_key
from battlemap.web.views.tagging import tag_rows, tags_in_use
from rules import Illegal, Malformed
from rules.common.house_rule_definition import EFFECTS, HouseRule
from rules.common.house_rules import HOUSE_RULES, MAX_HOUSE_RULES
from rules.common.ready_made_rules import ready_made_rules
from rules.common.zones import ZONES
from rules.core.army_columns import number, split_tags
from rules.core.battle import AnyBattle
from rules.parsing import parse, to_plain

_amount = number(-999, 999)


@require_safe
@any_key
def dialog(request: HttpRequest, caller: Caller) -> HttpResponse:
    context = _list_context(caller.view.battle, is_gm=caller.audience.is_gm)
    return render(request, "dialogs/house_rules.html", context)


@require_safe
@gm_key
def rule_list(request: HttpRequest, caller: Caller) -> HttpResponse:
    return _show_list(request, caller, should_focus=True)


@require_POST
@gm_key
def add_ready_made(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    wanted = [rule for rule in ready_made_rules(battle) if rule.name == request.POST.get("name")]
    if not wanted:
        raise Malformed("invalid", "There is no ready-made rule of that name.")
    _save(caller, (*HOUSE_RULES.of(battle), *_not_yet_in(battle, wanted)))
    return _show_list(request, caller)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def edit(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Changes the rule that `rule` identifies. Without one, makes a new rule."""
    battle, rules = caller.view.battle, list(HOUSE_RULES.of(caller.view.battle))
    rule_id = (request.POST if request.method == "POST" else request.GET).get("rule", "")
    place = _place_of(battle, rule_id) if rule_id else len(rules)
    if request.method == "POST":
        rules[place : place + 1] = [_read_rule(request.POST)]
        try:
            _save(caller, rules)
        except Malformed as refusal:
            raise Malformed(refusal.code, in_the_forms_words(refusal.message)) from None
        return _show_list(request, caller, should_focus=True)
    small_bonus = battle.rules.small_bonus(battle.options)
    rule = rules[place] if rule_id else HouseRule(name="", tags=("",), bonus=small_bonus)
    context = {
        "rule_id": rule_id,
        "name": rule.name,
        "conditions": list(condition_blanks(battle, rule)),
        "effects": effect_blanks(rule),
        "known_tags": tags_in_use(battle),
        "small_bonus": small_bonus,
        "options": battle.options,
    }
    return render(request, "house_rules/edit.html", context)


@require_POST
@gm_key
def remove(request: HttpRequest, caller: Caller) -> HttpResponse:
    rules = list(HOUSE_RULES.of(caller.view.battle))
    del rules[_place_of(caller.view.battle, request.POST.get("rule", ""))]
    _save(caller, rules)
    return _show_list(request, caller, should_focus=True)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def copy(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle, others = caller.view.battle, other_battles(request, caller)
    if request.method != "POST":
        with_rules = others.filter(parts__has_key=HOUSE_RULES.name).defer("field")
        context = {
            "sources": with_rules.order_by("-played_at"),
            "needs_link": not callers.is_at_the_server(request),
            "title": battle.rules.title,
        }
        return render(request, "house_rules/copy.html", context)
    link, source_id = request.POST.get("link", "").strip(), request.POST.get("source")
    chosen = [id_ for id_ in others.values_list("pk", flat=True) if link or str(id_) == source_id]
    if not chosen:
        raise Malformed("invalid", "Choose a battle to copy from, or give its GM's link.")
    source = store.current(chosen[0]).battle
    if not (offered := HOUSE_RULES.of(source)):
        raise Malformed("invalid", f"There are no house rules in “{source.name}”.")
    copied = [rule for rule in _not_yet_in(battle, offered) if _fits(rule, battle)]
    _save(caller, (*HOUSE_RULES.of(battle), *copied))
    notice = _remarks_on_copy(battle, source, copied)
    return _show_list(request, caller, should_focus=True, notice=notice)


def _remarks_on_copy(battle: AnyBattle, source: AnyBattle, copied: list[HouseRule]) -> str:
    remarks = [
        f"“{rule.name}” was left out: "
        + ("its name is taken." if _fits(rule, battle) else "its side or zone is not here.")
        for rule in HOUSE_RULES.of(source)
        if rule not in copied
    ]
    here, there = (each.rules.small_bonus(each.options) for each in (battle, source))
    if copied and here != there:
        remarks.append(f"Check the bonuses: {there:+} in that battle is worth about {here:+} here.")
    return " ".join(remarks)


def _fits(rule: HouseRule, battle: AnyBattle) -> bool:
    has_side = not rule.side or rule.side in battle.sides_by_id
    return has_side and (not rule.zone or rule.zone in ZONES.of(battle))


def _not_yet_in(battle: AnyBattle, rules: Iterable[HouseRule]) -> list[HouseRule]:
    taken = {rule.name.casefold() for rule in HOUSE_RULES.of(battle)}
    return [rule for rule in rules if rule.name.casefold() not in taken]


def _read_rule(form: QueryDict) -> HouseRule:
    raw: dict[str, Any] = {key: form[key] for key in ("side", "zone") if key in form}
    raw["name"] = form.get("name", "").strip()
    raw |= {key: list(dict.fromkeys(form.getlist(key))) for key in ("terrain", "when")}
    for key in ("tags", "against"):
        raw[key] = split_tags(form.get(key, ""))
        if key in form and not raw[key]:
            raise Malformed("invalid", "Fill in the tag, or leave that blank out.")
    for effect in EFFECTS:
        try:
            raw[effect] = _amount(form.get(effect, "0").strip().replace("−", "-"))
        except ValueError as wanted:
            raise Malformed("invalid", f"The {effect} must be {wanted}.") from None
    return parse(raw, HouseRule, "The rule")


def _place_of(battle: AnyBattle, rule_id: str) -> int:
    """A rule is named by its contents, so that an outdated page cannot change the wrong one."""
    ids = [fingerprint(rule) for rule in HOUSE_RULES.of(battle)]
    if rule_id not in ids:
        message = "That rule was changed or removed meanwhile. Open House rules again."
        raise Illegal("stale", message)
    return ids.index(rule_id)


def _save(caller: Caller, rules: Iterable[HouseRule]) -> None:
    if len(rules := tuple(rules)) > MAX_HOUSE_RULES:
        raise Illegal("too_many", f"A battle holds at most {MAX_HOUSE_RULES} house rules.")
    if rules != HOUSE_RULES.of(caller.view.battle):
        command = {"type": "configure", "house_rules": to_plain(rules)}
        play(caller.key.battle_id, caller.audience, command)


def _show_list(request: HttpRequest, caller: Caller, **context: Any) -> HttpResponse:
    battle = store.current(caller.key.battle_id).battle
    return render(request, "house_rules/list.html", _list_context(battle, is_gm=True) | context)


def _list_context(battle: AnyBattle, *, is_gm: bool) -> dict[str, Any]:
    rules = [
        (rule, sentence_of(battle, rule), fingerprint(rule)) for rule in HOUSE_RULES.of(battle)
    ]
    if not is_gm:
        return {"rules": rules}
    ready_made = ready_made_rules(battle)
    unused = _not_yet_in(battle, ready_made)
    return {
        "is_gm": True,
        "rules": rules,
        "ready_made": [(r, sentence_of(battle, r), r not in unused) for r in ready_made],
        "tag_rows": tag_rows(battle),
    }
