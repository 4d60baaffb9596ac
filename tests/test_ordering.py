from collections import namedtuple

import pytest

from tests.ordering import in_runs

Item = namedtuple("Item", "nodeid")


def items(**counts):
    return [Item(f"tests/{name}/{n}") for name, count in counts.items() for n in range(count)]


def test_each_run_begins_with_the_tests_that_wait():
    ordered = in_runs(items(server=3, browser=4, hosting=1, rules=4), 3)
    assert "".join(item.nodeid[len("tests/")] for item in ordered) == "hsss" + "bbrr" * 2


@pytest.mark.parametrize("workers", [2, 3, 9])
@pytest.mark.parametrize("rules", [0, 1, 50])
def test_no_test_is_lost_or_repeated(workers, rules):
    given = items(browser=7, hosting=5, rules=rules)
    assert sorted(in_runs(given, workers)) == sorted(given)
