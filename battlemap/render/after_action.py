"""The after-action report and GIF, each made from one audience's view."""

from battlemap.access.audience import View
from battlemap.game.log_reader import Step, steps_in_force
from battlemap.render.gif import MAX_FRAMES, MAX_TROOPS_DRAWN, GifFrame, draw_gif
from battlemap.render.report import write_report
from battlemap.render.result import ends_as_a_scenario, headline_of, result_of
from battlemap.storage.rewind import battle_at
from battlemap.storage.store import Snapshot, images_in_use
from battlemap.util.child_process import draw_in_child

MOVE_MS, ROLL_MS, END_MS, RESULT_MS = 700, 1700, 4000, 7000


def report(now: Snapshot, view: View) -> str:
    steps = _since_the_start(view)
    opening = _view_at(now, view, steps[0].version) if steps else view
    return write_report(view, opening.battle, steps)


def gif(now: Snapshot, view: View) -> bytes:
    steps = [
        step for step in _since_the_start(view) if any(event.kind.in_gif for event in step.events)
    ]
    most = min(MAX_FRAMES, MAX_TROOPS_DRAWN // max(len(view.battle.troops), 1))
    ending = _ending(view)
    count = min(len(steps), most - len(ending))
    chosen = [steps[n * len(steps) // count] for n in range(count)]
    shots = [GifFrame(_view_at(now, view, step.version), *_caption(step)) for step in chosen]
    shots += ending
    pictures = images_in_use(view.battle_id, *(shot.view.battle for shot in shots))
    return draw_in_child(draw_gif, shots, pictures)


def _ending(view: View) -> list[GifFrame]:
    last = GifFrame(view, headline_of(view), END_MS)
    if not ends_as_a_scenario(view):
        return [last]
    return [last, GifFrame(view, last.caption, RESULT_MS, result_of(view))]


def _since_the_start(view: View) -> list[Step]:
    steps = steps_in_force(view)
    starts = (place for place, step in enumerate(steps) if step.begins_a_round)
    return steps[next(starts, len(steps)) :]


def _view_at(now: Snapshot, view: View, version: int) -> View:
    return view.as_it_was(version, battle_at(now, version))


def _caption(step: Step) -> tuple[str, int]:
    told = [event for event in step.events if event.kind.in_gif]
    major = [event for event in told if event.roll or event.kind.is_major]
    words = (": ".join(filter(None, [e.text, e.result])) for e in major or told)
    return ". ".join(words), ROLL_MS if major else MOVE_MS
