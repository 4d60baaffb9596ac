"""Events read back from the log."""

from collections import Counter

from battlemap.storage.log_events import Undone, from_log
from rules.core.events import Event, event_class
from tests.server.cast import slingers_to


def subclasses(kind):
    return [found for child in kind.__subclasses__() for found in (child, *subclasses(child))]


def test_classes_that_share_a_tag_have_the_same_facts():
    facts = ("player_may_undo", "in_log", "in_report", "in_gif", "is_major", "effect", "cue")
    for kind in subclasses(Event):
        found = event_class(kind.__struct_config__.tag)
        assert [getattr(found, fact) for fact in facts] == [getattr(kind, f) for f in facts], kind


def test_only_the_end_of_a_turn_shares_its_tag():
    kinds = [kind for kind in subclasses(Event) if kind.__module__.startswith("rules.")]
    tags = Counter(kind.__struct_config__.tag for kind in kinds)
    assert [tag for tag in tags if tags[tag] > 1] == ["turn_ended"]


def test_an_unknown_type_gets_the_defaults_and_keeps_its_fields():
    (event,) = from_log([{"type": "eclipse", "known_to": None, "text": "Dark", "hours": 2}])
    assert event.kind is Event
    assert event.as_json() == {"type": "eclipse", "text": "Dark", "hours": 2}


def test_an_undo_stored_by_the_first_release_gets_a_text():
    (event,) = from_log([{"type": "undone", "known_to": None, "first": 3, "step": 5}])
    assert (event.kind, event.text, event.restored_version) == (Undone, "A step was undone", 2)


def test_every_event_of_the_api_has_a_text_and_says_how_the_map_shows_it(game):
    (moved,) = game.do(slingers_to(1))["events"]
    assert moved["effect"] == "move"
    undone, redone = (game.do({"type": kind})["events"][0] for kind in ("undo", "redo"))
    assert (undone["text"], undone["cue"]) == ("A step was undone", "taken_back")
    assert (redone["text"], redone.get("cue")) == ("A step was redone", None)
