"""WALK_ACTIONS and WALK_SEED give a longer walk, or another."""

import os

from tests.gui.walk import Walk


def test_a_random_walk_meets_no_exception_hang_or_stale_picture(student, tmp_path):
    walk = Walk(student, int(os.environ.get("WALK_SEED", 0)), tmp_path)
    for number in range(int(os.environ.get("WALK_ACTIONS", 200))):
        walk.act()
        if number % 25 == 24:
            walk.check_picture()
    assert not walk.faults
