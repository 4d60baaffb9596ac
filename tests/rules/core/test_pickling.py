"""Pictures are drawn in a child process, which is sent the battle."""

import pickle

from tests.rules.table import Table


def test_a_battle_can_be_sent_to_another_process():
    battle = Table("P P . R R", last_round=3, briefing="Hold on", options={"fog": True}).battle
    assert pickle.loads(pickle.dumps(battle)).parts == battle.parts
