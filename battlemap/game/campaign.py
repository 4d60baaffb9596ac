"""Makes a battle's next battle, and leads each of its links to the same role there."""

from uuid import UUID

from django.db import transaction

from battlemap.models import Battle, Key, LogEntry, Role
from battlemap.storage import store
from battlemap.storage.log_pages import newest_first
from battlemap.storage.staging import staging_of, update_staging
from rules.army.next_battle import next_battle, survivors
from rules.common.map_edits import Generate
from rules.core.battle import AnyBattle

KEPT_SETTINGS = ("diagonal", "trim", "rotation", "panel", "real_dice", "players_type")


def next_key(key: Key) -> Key | None:
    """None if there is no next battle, or its link was replaced or removed."""
    return Key.objects.filter(secret=key.next_secret, battle__deleted_at=None).first()


def make_next(battle_id: UUID, name: str, *, restored: bool, ground: Generate | None = None) -> Key:
    """Returns the GM's key to it. A battle has one next battle, however often this is asked."""
    battle = store.current(battle_id).battle
    sizes = _last_sizes(battle_id, battle)
    following = next_battle(battle, name, restored=restored, sizes=sizes, ground=ground)
    with transaction.atomic():
        keys = list(Key.objects.filter(battle_id=battle_id).order_by("pk").select_for_update())
        if existing := next_key(next(key for key in keys if key.role == Role.GM)):
            return existing
        staging = staging_of(battle_id)
        update_staging(battle_id, {"next_battle": False})
        next_id = store.create(following, store.images_in_use(battle_id, following))
        update_staging(next_id, {setting: getattr(staging, setting) for setting in KEPT_SETTINGS})
        for key in keys:
            key.next_secret = _same_holders_secret(key, next_id, following)
        Key.objects.bulk_update(keys, ["next_secret"])
    return Key.objects.get(battle_id=next_id, role=Role.GM)


def previous_battle(battle_id: UUID) -> Battle | None:
    secrets = Key.objects.filter(battle_id=battle_id).values("secret")
    found = Battle.objects.filter(keys__next_secret__in=secrets, deleted_at=None)
    return found.only("name", "staging").first()


def uninvited_previous_battle(battle_id: UUID) -> Battle | None:
    """The previous battle, if its links do not lead to this one yet."""
    previous = previous_battle(battle_id)
    return None if previous and previous.staging.get("next_battle") else previous


def invite(battle_id: UUID, *, is_open: bool = True) -> None:
    """Opens this battle to the previous battle's links, or shuts it."""
    if previous := previous_battle(battle_id):
        update_staging(previous.pk, {"next_battle": is_open})


def _same_holders_secret(key: Key, next_id: UUID, following: AnyBattle) -> str:
    if key.role == Role.SIDE and key.side not in following.sides_by_id:
        return ""
    troops = [troop for troop in key.troops if troop in following.troops]
    same, _ = Key.objects.get_or_create(
        battle_id=next_id,
        role=key.role,
        side=key.side,
        player=key.player,
        defaults={"troops": troops, "figures": key.figures},
    )
    return same.secret


def _last_sizes(battle_id: UUID, battle: AnyBattle) -> dict[str, int]:
    """A troop that fled or escaped has no squares, so its size is read from the log."""
    gone = {troop.id for troop in survivors(battle) if not troop.squares}
    sizes: dict[str, int] = {}
    log = LogEntry.objects.filter(battle_id=battle_id)
    for entry in newest_first(log.only("version", "changes")):
        if len(sizes) == len(gone):
            break
        for change in entry.changes:
            is_wanted = change["part"] == "troops" and change["id"] in gone
            if is_wanted and change["before"] and change["before"]["squares"]:
                sizes.setdefault(change["id"], len(change["before"]["squares"]))
    return sizes
