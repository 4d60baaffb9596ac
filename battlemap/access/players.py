"""Players who lead part of a side, each with a link of their own."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from battlemap.models import Key, Role
from battlemap.storage import notices
from rules import Illegal, Malformed
from rules.core.battle import AnyBattle
from rules.parsing import Name, parse

MAX_PLAYERS = 64


def keys_of_players(battle_id: UUID) -> QuerySet[Key]:
    return Key.objects.filter(battle_id=battle_id).exclude(player="").order_by("pk")


def give_troops(
    battle_id: UUID,
    battle: AnyBattle,
    name: str,
    troop_ids: Sequence[str],
    figure_ids: Sequence[str] = (),
) -> None:
    """Takes the troops and figures from any other player. An existing player keeps the same link.

    A link never changes side, because whoever holds it would see the other side's secrets.
    """
    player = parse(name.strip(), Name, "A player's name")
    pieces = [*map(battle.troops.get, troop_ids), *map(battle.figures.get, figure_ids)]
    sides = {piece.side if piece else None for piece in pieces}
    if not sides or None in sides:
        raise Malformed("invalid", f"Choose at least one troop or figure for {player}.")
    if len(sides) > 1:
        raise Malformed("invalid", f"The troops and figures of {player} must all be on one side.")
    side = str(sides.pop())
    with transaction.atomic():
        keys = list(keys_of_players(battle_id).select_for_update())
        theirs = next((key for key in keys if key.player.casefold() == player.casefold()), None)
        if theirs and theirs.side != side:
            if own_side := battle.sides_by_id.get(theirs.side):
                raise Illegal(
                    "other_side",
                    f"The link for {theirs.player} belongs to {own_side.name}, and cannot command "
                    f"troops of {battle.sides_by_id[side].name}. Use another name, or remove "
                    "that link first.",
                )
            # The link's side was removed, so the GM cannot delete the link under Share.
            keys.remove(theirs)
            theirs.delete()
            theirs = None
        if theirs is None and len(keys) >= MAX_PLAYERS:
            raise Illegal("too_many", f"At most {MAX_PLAYERS} players can have their own link.")
        for key in keys:
            key.troops = [troop for troop in key.troops if troop not in troop_ids]
            key.figures = [figure for figure in key.figures if figure not in figure_ids]
        Key.objects.bulk_update(keys, ["troops", "figures"])
        theirs = theirs or Key(battle_id=battle_id, role=Role.SIDE, side=side, player=player)
        theirs.troops, theirs.figures = sorted(set(troop_ids)), sorted(set(figure_ids))
        theirs.save()
    notices.announce(battle_id)


def dismiss(battle_id: UUID, name: str) -> None:
    keys_of_players(battle_id).filter(player=name).delete()
    notices.announce(battle_id)
