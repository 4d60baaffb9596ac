"""Nudges every process to look at a battle. What changed is read from the database."""

import logging
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


def group_name(battle_id: UUID) -> str:
    return f"battle.{battle_id.hex}"


def announce(battle_id: UUID) -> None:
    """The battle's log or its keys have changed."""
    try:
        async_to_sync(get_channel_layer().group_send)(group_name(battle_id), {"type": "changed"})
    except Exception:
        # The change is already saved, and rooms look for missed ones by themselves.
        logger.exception("Could not announce a change")
