from sheetsync.app import this_user
from sheetsync.demo_league import season
from sheetsync.stores.memory import MemoryStore
from tests.support.leagues import large_league


def test_the_demo_plays_the_same_on_a_store_that_keeps_nothing(monkeypatch):
    by = this_user()
    kept = large_league(1, by=by).tabs
    monkeypatch.setattr(season, "DemoStore", MemoryStore)
    assert large_league(1, by=by).tabs == kept
