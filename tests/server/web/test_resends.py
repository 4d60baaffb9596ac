"""A form that is sent again with the same id is carried out once."""

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from battlemap.game import battles
from battlemap.models import Battle, Receipt
from battlemap.web.resends import KEPT_FOR
from tests.server.cast import Game

pytestmark = pytest.mark.django_db

HOME = f"/host/{settings.HOST_KEY}/"
NEW = {"name": "Fen", "blue": "Us", "red": "Them", "width": 12, "height": 9, "rules": "troops"}
ARMY = {"cells": "Name,Attack,Talent,Discipline,Morale,Size\nScouts,melee,3,8,3,2", "add": "all"}


def post(path, form=None, request_id="one"):
    headers = {"HX-Request": "true", "Idempotency-Key": request_id}
    return Client().post(path, form or {}, headers=headers)


@pytest.mark.parametrize("way", ["new", "sample", "duplicate", "import"])
def test_a_resend_makes_no_second_battle_and_a_new_id_does(game, way):
    export = game.get("save/battle/").getvalue()

    def make(request_id):
        path, form = {
            "new": ("new/", NEW),
            "sample": ("samples/ford/", {}),
            "duplicate": (f"battles/{game.id}/", {"action": "duplicate"}),
            "import": ("import/", {"file": SimpleUploadedFile("a.battlemap", export)}),
        }[way]
        answer = post(HOME + path, form, request_id)
        return answer.status_code, answer.get("HX-Redirect"), answer.content

    assert make("one") == make("one")
    assert Battle.objects.count() == 2
    make("two")
    assert Battle.objects.count() == 3


def test_an_army_is_added_once_and_each_key_has_its_own_ids(game):
    for each in (game, Game()):
        before = len(each.state()["troops"])
        for _ in range(2):
            answer = post(each.address("armies/"), ARMY | {"side": "blue"})
            assert (answer.status_code, answer["HX-Trigger"]) == (204, "done")
        assert len(each.state()["troops"]) == before + 1


def test_an_upload_makes_one_step_and_each_key_has_its_own_ids(game):
    def upload(key, request_id):
        headers = {"Authorization": f"Bearer {key}", "Idempotency-Key": request_id}
        address = "/api/battle/roster?side=blue"
        return Client().post(address, ARMY["cells"], "text/csv", headers=headers)

    for each in (game, Game()):
        key, before = each.keys["gm"], each.state()["version"]
        assert upload(key, "one").json() == upload(key, "one").json()
        assert each.state()["version"] == before + 1
        assert upload(key, "two").json()["version"] == before + 2
    assert upload(game.keys["player"], "one").status_code == 403


def test_a_link_is_replaced_once_and_only_the_gm_hears_of_it(game):
    post(game.address("share/replace/"), {"role": "watch"})
    keys = battles.keys_of(game.id)
    post(game.address("share/replace/"), {"role": "watch"})
    assert battles.keys_of(game.id) == keys
    assert post(game.address("share/replace/", "player"), {"role": "watch"}).status_code == 403
    assert post("/host/wrong/new/", NEW).status_code == 404
    assert Receipt.objects.count() == 1


def test_a_refused_form_can_be_sent_again_mended():
    assert post(HOME + "new/", NEW | {"width": 1}).status_code == 400
    assert post(HOME + "new/", NEW).status_code == 200
    assert Battle.objects.count() == 1


def test_a_resend_that_overtakes_the_first_is_refused(game, monkeypatch):
    path, form, resends = f"{HOME}battles/{game.id}/", {"action": "duplicate"}, []
    monkeypatch.setattr(battles, "duplicate", lambda _: resends.append(post(path, form)))
    assert post(path, form).status_code == 200
    assert [resend.status_code for resend in resends] == [409]
    assert "has not finished" in resends[0].text


def test_old_answers_are_deleted():
    post(HOME + "new/", NEW)
    Receipt.objects.update(made_at=timezone.now() - 2 * KEPT_FOR)
    post(HOME + "new/", NEW, "two")
    assert Receipt.objects.count() == 1
