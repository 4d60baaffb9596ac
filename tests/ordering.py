"""The order of the tests when several workers share them.

xdist gives each worker an equal run of the list, and an idle worker takes the end of another's.
So each run begins with tests that wait for browsers and servers, and ends with tests that only
compute. Those keep the cores busy to the end, and move to another worker with nothing to set up.
"""

from itertools import islice

WITH_SERVERS = ("tests/engines/", "tests/hosting/", "tests/releases/")


def in_runs(items, workers):
    """The first worker gets the tests with servers, and the others share the browser tests."""
    browser = [item for item in items if item.nodeid.startswith("tests/browser/")]
    servers = [item for item in items if item.nodeid.startswith(WITH_SERVERS)]
    waiting = {*browser, *servers}
    others = (item for item in items if item not in waiting)
    ordered = []
    for index, start in enumerate([servers, *_split(browser, workers - 1)]):
        length = (len(items) - len(ordered)) // (workers - index)
        ordered += [*start, *islice(others, max(0, length - len(start)))]
    return [*ordered, *others]


def _split(items, parts):
    return [items[len(items) * n // parts : len(items) * (n + 1) // parts] for n in range(parts)]
