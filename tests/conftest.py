import gc
import signal

import pytest

# As the command line does. Left to itself, the collector takes a large share of the run.
gc.set_threshold(100_000, 50, 100)

# A run in the background ignores these, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def brief_validation(monkeypatch):
    """A tenth of the watched play, for tests that are not about what that finds."""
    monkeypatch.setattr("rulekit.analysis.playtest._WATCHED", 600)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The browser's tests are the longest, so they go first and no worker ends alone."""
    items.sort(key=lambda item: item.path.parent.name != "web")
