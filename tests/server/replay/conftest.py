import pytest


@pytest.fixture(autouse=True)
def _no_child_process(monkeypatch):
    """Starting one takes longer than these tests; the one on the real server still does."""
    for module in ("aftermath", "map_upload"):
        monkeypatch.setattr(f"battlemap.{module}.in_child", lambda work, *args: work(*args))
