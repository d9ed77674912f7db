"""Longer random sequences than `make test` has time for. SEQUENCES=N plays more."""

import os

import pytest
from fake_model import FakeModel, completion
from secrecy import DailyJob, World

SEQUENCES = int(os.environ.get("SEQUENCES", "20"))


@pytest.mark.parametrize("seed", range(100, 100 + SEQUENCES))
def test_by_hand(tmp_path, seed):
    with FakeModel(lambda request: completion({})) as model:
        World(tmp_path, seed, model if seed % 4 == 0 else None).play(30)


@pytest.mark.parametrize("seed", range(SEQUENCES // 10))
def test_under_the_daily_job(tmp_path, seed):
    DailyJob(tmp_path, seed).play(20)
