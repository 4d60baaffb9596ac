"""The log, as one audience may read it."""

from itertools import islice, takewhile
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString

from battlemap.access.audience import View
from battlemap.models import LogEntry
from battlemap.render.region import Region
from battlemap.storage.log_events import LoggedEvent, Rewound
from battlemap.storage.log_pages import newest_first
from rules.common.rounds import RoundEnded

PAGE = 50
MAX_SPOKEN = 20


class Line(NamedTuple):
    version: int
    events: list[LoggedEvent]
    is_undone: bool

    @property
    def rolls(self) -> int:
        return sum(event.roll for event in self.events)

    @property
    def shown(self) -> list[dict[str, Any]]:
        shown = [_for_template(e, place) for place, e in enumerate(self.events) if e.kind.in_log]
        # A round's end holds many events, so they read newest first like the rest of the log.
        return shown[::-1] if self.events and self.events[0].kind is RoundEnded else shown


def line_of(view: View, step: LogEntry, *, is_undone: bool = False) -> Line:
    return Line(step.version, view.events(step), is_undone)


def lines_before(view: View, before: int) -> tuple[list[Line], int | None]:
    """A page of lines, newest first, and where the next page starts if there is one."""
    log = view.log_with_free_rolls
    older = log.filter(kind=LogEntry.Kind.STEP, version__lt=before).defer("changes")
    # A page is filled with visible steps, or its length would reveal how many were hidden.
    seen = (step for step in newest_first(older, PAGE + 1) if view.events(step))
    steps = list(islice(seen, PAGE + 1))
    page = steps[:PAGE]
    undone = _undone_among(
        LogEntry.objects.filter(battle_id=view.battle_id, version__lte=view.version), page
    )
    lines = [line_of(view, step, is_undone=step.version in undone) for step in page]
    return lines, page[-1].version if steps[PAGE:] else None


def _undone_among(log: QuerySet[LogEntry], page: list[LogEntry]) -> set[int]:
    """The versions that are undone. An undo names a run's last step, maybe on another page."""
    if not page:
        return set()
    since, oldest = log.filter(version__gt=page[-1].version), page[-1].version
    runs = {step.joins for step in page if step.joins}
    rewinds = dict(since.filter(events__0__type="rewound").values_list("version", "events__0__to"))
    about = since.filter(Q(step__in=page) | Q(step__joins__in=runs) | Q(step__version__in=rewinds))
    undone: set[int] = set()
    for kind, first, last in about.order_by("version").values_list(
        "kind", "step__joins", "step__version"
    ):
        steps = range(first or last, last + 1)
        (undone.update if kind == LogEntry.Kind.UNDO else undone.difference_update)(steps)
    for version in sorted(rewinds, reverse=True):
        if version not in undone:
            undone.update(range(max(rewinds[version] + 1, oldest), version))
    return undone


def region_of(view: View, lines: list[Line], more: int | None = None) -> Region:
    context = {
        "lines": lines,
        "more": more,
        "colours": {side.id: side.colour for side in view.battle.sides},
        "roll_template": f"{view.battle.rules.id}/roll.html",
    }
    return Region("battle/log.html", context)


def render_page(view: View, before: int | None = None) -> SafeString:
    return region_of(view, *lines_before(view, before or view.version + 1)).render()


class LatestRoll(NamedTuple):
    """For the table screen: the latest roll, and the last thing to happen since."""

    roll: SafeString
    since: SafeString

    @classmethod
    def of(cls, view: View) -> "LatestRoll":
        lines, _ = lines_before(view, view.version + 1)
        newer = list(takewhile(lambda line: not line.rolls, lines))
        roll = lines[len(newer) :][:1]
        if roll and roll[0].is_undone and any(line.events[0].kind is Rewound for line in newer):
            roll = []
        since = [line for line in newer if not line.is_undone]
        return cls(region_of(view, roll).render(), region_of(view, since[:1]).render())

    def after(self, line: Line, html: SafeString) -> "LatestRoll":
        return LatestRoll(html, SafeString()) if line.rolls else self._replace(since=html)

    @property
    def html(self) -> SafeString:
        return self.roll + self.since


def spoken(events: list[LoggedEvent]) -> str:
    """The events as a screen reader says them."""
    told = [event for event in events if event.kind.in_log]
    words = (f"{event.text}. {event.account}".strip() for event in told[:MAX_SPOKEN])
    return " ".join(words) + (" More is in the log." if told[MAX_SPOKEN:] else "")


def _for_template(event: LoggedEvent, place: int) -> dict[str, Any]:
    """Splits the name from the rest of the sentence, so that it can be set in bold."""
    subject = event.name if event.text.startswith(event.name) else ""
    parts = {"subject": subject, "predicate": event.text.removeprefix(subject), "place": place}
    return {"side": None, **event.stored, **parts}
