"""Two processes with nothing in common but PostgreSQL and Redis."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.campaign import play_campaign
from tests.hosting.checks import check_campaign
from tests.hosting.table import do, map_picture, page_of, position, stage, upload_map
from tests.hosting.waiting import next_of, relayed
from tests.server.browsing import submit
from tests.server.cast import rename, slingers_to
from tests.server.sockets import close_code, heard, live


@pytest.fixture(autouse=True)
def _nothing_breaks(pair):
    yield
    for server in pair:
        assert "Traceback" not in server.output, server.output


def race(pair, key, commands):
    with ThreadPoolExecutor(8) as pool:
        sent = [pool.submit(pair[n % 2].command, key, c) for n, c in enumerate(commands)]
    return [answer.result() for answer in sent]


def test_racing_commands_get_a_version_each_and_both_viewers_see_all_in_order(pair, keys):
    with live(pair[0], keys["watcher"]) as here, live(pair[1], keys["watcher"]) as there:
        assert heard(here)["version"] == heard(there)["version"] == 1
        answers = race(pair, keys["gm"], [rename(f"Race {n}") for n in range(40)])
        versions = [answer["version"] for _, answer in answers]
        assert sorted(versions) == list(range(2, 42))
        for viewer in (here, there):
            assert [heard(viewer)["version"] for _ in versions] == sorted(versions)
    assert pair[0].state(keys["gm"]) == pair[1].state(keys["gm"])
    assert pair[0].state(keys["gm"])["name"] == f"Race {versions.index(41)}"


def test_one_id_sent_to_both_is_applied_once(pair, keys):
    for turn in range(1, 6):
        answers = race(pair, keys["gm"], [rename(f"Turn {turn}", id=turn)] * 6)
        assert answers == [(200, answers[0][1])] * 6
        assert [server.state(keys["gm"])["version"] for server in pair] == [turn + 1] * 2


def test_of_commands_that_expect_one_version_only_one_is_taken(pair, keys):
    answers = race(pair, keys["gm"], [rename(f"Race {n}", expect=1) for n in range(8)])
    assert sorted(status for status, _ in answers) == [200] + [409] * 7


def test_a_map_uploaded_to_one_is_served_by_the_other(pair, keys):
    upload_map(pair[0], keys["gm"])
    assert map_picture(pair[1], keys["watcher"]).size == (140, 80)


def test_a_code_shown_by_one_is_entered_at_the_other(pair, keys):
    _, tv = pair[0].fetch("/tv")
    code, wait = re.search(r'id="code">(.*?)<', tv)[1], re.search(r'hx-get="(.*?)"', tv)[1]
    assert pair[0].fetch(wait)[0] == 204
    assert submit(pair[1], f"/b/{keys['gm']}/table/pair/", {"code": code})[0] == 200
    assert pair[0].fetch(wait)[0] == 200
    assert submit(pair[0], f"/b/{keys['gm']}/table/pair/", {"code": code})[0] == 400


def test_the_gm_sees_a_player_of_the_other_process_come_drag_and_go(pair, keys):
    placements = [{"troop": "slingers", "squares": [[4, 4]]}]
    with page_of(pair[0], keys["gm"]) as gm:
        with page_of(pair[1], keys["player"], "Ann") as ann:
            next_of("who_is_online", gm, lambda message: "Ann" in message["html"])
            drag = json.dumps({"type": "drag", "placements": placements})
            seen = json.loads(relayed(drag, ann, gm))
            assert (seen["placements"], seen["sender"]["name"]) == (placements, "Ann")
        next_of("who_is_online", gm, lambda message: "Ann" not in message["html"])


def test_a_link_replaced_at_one_is_shut_at_the_other(pair, keys):
    with live(pair[1], keys["enemy"]) as enemy:
        heard(enemy)
        form = {"role": "side", "side": "red"}
        assert submit(pair[0], f"/b/{keys['gm']}/share/replace/", form)[0] == 200
        assert close_code(enemy) == 4401
    assert pair[1].call("/api/battle", keys["enemy"])[0] == 401


def test_a_pause_at_one_holds_at_the_other(pair, keys):
    with page_of(pair[1], keys["player"]) as player:
        for is_paused, status in [(True, 409), (False, 200)]:
            stage(pair[0], keys["gm"], paused=is_paused)
            assert next_of("staging", player)["staging"]["paused"] is is_paused
            assert pair[1].command(keys["player"], slingers_to(1))[0] == status


def test_one_undoes_the_others_commander_and_rewinds(pair, keys):
    here, there, gm = *pair, keys["gm"]
    before = position(there, gm)
    do(here, gm, "delegate", side="blue")
    after, version = position(there, gm), there.state(gm)["version"]
    assert after != before
    do(there, gm, "undo")
    assert position(here, gm) == before
    do(here, gm, "rewind", version=version)
    assert position(there, gm) == after


def test_the_log_is_read_a_page_at_a_time(pair, keys):
    race(pair, keys["gm"], [rename(f"Race {n}") for n in range(60)])
    _, page = pair[0].fetch(f"/b/{keys['gm']}/")
    _, older = pair[1].fetch(f"/b/{keys['gm']}/" + re.search(r'"(log/\?before=\d+)"', page)[1])
    steps = re.findall(r'<article[^>]* data-step="(\d+)"', page + older)
    assert sorted(map(int, steps)) == list(range(1, 62))


def test_a_campaign_played_at_one_is_whole_at_the_other(pair):
    check_campaign(pair[1], play_campaign(pair[0]))
    assert "The moor" in pair[1].fetch(f"/host/{pair[1].host_key}/")[1]


def test_a_null_character_which_postgresql_cannot_hold_is_refused(pair, keys):
    assert pair[0].fetch("/b/a%00b/")[0] == 404
    assert pair[0].command(keys["gm"], rename("a\0b"))[0] == 400
    note = {"type": "edit_troop", "troop": "pikes", "changes": {"note": "a\0b"}}
    assert pair[0].command(keys["gm"], note)[0] == 400
