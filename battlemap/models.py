"""What is stored. `store` turns these rows into the rules' battles and back."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.parsing import MAX_NAME

LOG_SCHEMA = 2
"""In 1 every change holds whole values. In 2 a change to the field may be a patch."""


def new_secret() -> str:
    return get_random_string(22)


class Battle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME)
    rules = models.CharField(max_length=MAX_NAME)
    options = models.JSONField(default=dict)
    field = models.JSONField(default=dict)
    parts = models.JSONField(default=dict)
    turn = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    staging = models.JSONField(default=dict, help_text="The GM's settings for the other screens.")

    def __str__(self) -> str:
        return self.name


class Side(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    slug = models.CharField(max_length=MAX_NAME)
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    team = models.CharField(max_length=MAX_NAME, blank=True)
    colour = models.CharField(max_length=16)
    automatic = models.BooleanField(default=False)
    briefing = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["battle", "slug"], name="one_side_per_slug")]

    def __str__(self) -> str:
        return self.name


class Troop(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="troops")
    side = models.ForeignKey(Side, models.RESTRICT, related_name="troops")
    slug = models.CharField(max_length=MAX_NAME)
    serial = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    squares = models.JSONField()
    hidden = models.BooleanField(default=False)
    destroyed = models.BooleanField(default=False)
    sheet = models.JSONField(help_text="Its stats and its round so far, as its rule set has them.")

    class Meta:
        ordering = ["serial"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "slug"], name="one_troop_per_slug")
        ]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    GM = "gm"
    SIDE = "side"
    WATCH = "watch"


class Key(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="keys")
    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    role = models.CharField(max_length=8, choices=Role)
    # Not a foreign key: a side that is removed and then restored by undo keeps its link.
    side = models.CharField(max_length=MAX_NAME, blank=True)
    player = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="Who holds it, if it is for part of a side."
    )
    troops = models.JSONField(default=list, help_text="The slugs of that player's troops.")
    figures = models.JSONField(default=list, help_text="The slugs of that player's figures.")
    # Not a foreign key: once that link is replaced, this one must not lead to its replacement.
    next_secret = models.CharField(
        max_length=64,
        blank=True,
        default="",
        db_index=True,
        help_text="The same holder's key to the next battle.",
    )

    def __str__(self) -> str:
        return f"{self.role} {self.side} {self.player}".strip()


class DiceRequest(models.Model):
    """Under Real dice, a player's command that waits for the GM to give its dice."""

    class State(models.TextChoices):
        WAITING = "waiting"
        REFUSED = "refused"
        CLOSED = "closed"

    key = models.ForeignKey(Key, models.CASCADE, related_name="dice_requests")
    command = models.JSONField()
    command_id = models.CharField(max_length=200)
    faces = models.JSONField(help_text="Those that the player has typed, by roller.")
    summary = models.TextField()
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    refusal = models.TextField(blank=True, help_text="Why it was not carried out.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


class LogEntry(models.Model):
    """One accepted command. Entries are only ever added: an undo is an entry too."""

    class Kind(models.TextChoices):
        STEP = "step"
        UNDO = "undo"
        REDO = "redo"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="log")
    version = models.PositiveIntegerField()
    schema = models.PositiveSmallIntegerField(default=LOG_SCHEMA)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.STEP)
    side = models.CharField(max_length=MAX_NAME, blank=True, help_text="Who acted; blank: the GM.")
    command_id = models.CharField(max_length=200, blank=True)
    events = models.JSONField()
    changes = models.JSONField()
    step = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="+", help_text="What it undid or redid."
    )
    joins = models.PositiveIntegerField(
        null=True, help_text="The first of the commander's run of steps, which undo takes as one."
    )
    start = models.PositiveIntegerField(
        null=True, help_text="The version of the Start that it follows from; null in set-up."
    )
    undo_top = models.PositiveIntegerField(null=True, help_text="The step that undo takes next.")
    redo_top = models.PositiveIntegerField(null=True, help_text="The undo that redo takes next.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "version"], name="one_entry_per_version"),
            models.UniqueConstraint(
                fields=["battle", "side", "command_id"],
                condition=~models.Q(command_id=""),
                name="one_entry_per_command",
            ),
        ]
        indexes = [models.Index(fields=["battle", "command_id"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.version}"


class MapImage(models.Model):
    """Never changed or removed while its battle lasts, since undo may bring it back."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="images")
    digest = models.CharField(max_length=32)
    webp = models.BinaryField()
    is_art = models.BooleanField(
        default=False, help_text="A banner or portrait, which is as secret as its owner."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "digest"], name="one_image_per_digest")
        ]

    def __str__(self) -> str:
        return self.digest


class Pairing(models.Model):
    """A TV that shows a code, and waits for a GM to enter it."""

    code = models.CharField(max_length=8, unique=True)
    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    expires_at = models.DateTimeField()
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.code


class Receipt(models.Model):
    """The answer to a form's POST, kept for a while in case it is sent again."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="Of its address and id.")
    status = models.PositiveSmallIntegerField(null=True, help_text="Null until it has finished.")
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest


class Installation(models.Model):
    """The one row of settings that the host changes from a page."""

    public_url = models.URLField(blank=True)

    def __str__(self) -> str:
        return self.public_url
