"""A large table, and a long lesson: how long the window stalls, and how much memory it takes."""

import gc
import resource
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from engine.content.gestures import Edit
from engine.lessons.catalogue import LESSONS, find_lesson

from .driver import Driver, open_window
from .rows import Row
from .tables import FEATURES, noisy_table

_MEGABYTE = 1e6
_SWITCHES, _STEPS_EACH = 200, 25
_OTHER_CHAPTERS = ("adaboost", "curves", "regression")  # a lesson from each


def _write_large_table(path: Path) -> None:
    x, classes, _ = noisy_table(100_000)
    names = ",".join([*(f"x{number}" for number in range(FEATURES)), "class"])
    np.savetxt(path, np.column_stack([x, classes]), "%.6g", ",", header=names, comments="")


def _seconds_to_cancel(driver: Driver) -> float:
    """Until the fit's thread has really stopped, and can take another job."""
    session, stopped = driver.session, list[float]()
    session.apply(Edit({"criterion": "gini"}))
    fitting_since = perf_counter()
    driver.until(lambda: perf_counter() - fitting_since > 0.3)
    assert session.fitter.busy
    began = perf_counter()
    QTest.keyClick(driver.window, Qt.Key.Key_Escape)
    assert session.problem is not None
    session.fitter.submit(lambda _: stopped.append(perf_counter()))
    driver.until(lambda: stopped)
    return stopped[0] - began


def _longest_stall(driver: Driver, lesson_id: str, path: Path) -> Row:
    lesson = find_lesson(lesson_id)
    driver.window.open_lesson(lesson, next(iter(lesson.examples)))
    driver.rest()
    beats = [perf_counter()]
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(perf_counter()))
    heart.start()
    driver.window.opener.open(str(path))
    driver.rest()
    QTest.qWait(50)
    heart.stop()
    assert driver.session.step and driver.session.document.dataset.row_count == 100_000
    stall, whole = 1000 * np.diff(beats).max(), f"all of it takes {beats[-1] - beats[0]:.1f} s"
    return Row(f"Longest stall, 100,000 × 20 in {lesson_id}", stall, 100, " ms", whole)


def _peak_memory() -> Row:
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / _MEGABYTE
    return Row("Peak memory for that", peak, 700, " MB")


def large_table() -> Iterator[Row]:
    with TemporaryDirectory() as folder, open_window() as driver:
        _write_large_table(path := Path(folder, "large.csv"))
        yield _longest_stall(driver, "tree", path)
        yield _peak_memory()
        yield Row("Cancelling that fit", _seconds_to_cancel(driver), 0.5, " s")
        for lesson in _OTHER_CHAPTERS:
            yield _longest_stall(driver, lesson, path)


def large_forest() -> Iterator[Row]:
    """The lesson that keeps the most."""
    with TemporaryDirectory() as folder, open_window() as driver:
        _write_large_table(path := Path(folder, "large.csv"))
        yield _longest_stall(driver, "forest", path)
        yield _peak_memory()


def _use(driver: Driver, switches: int) -> float:
    """Returns the megabytes in use afterwards."""
    for lesson in islice(cycle(LESSONS), switches):
        driver.window.open_lesson(lesson)
        driver.rest()
        for _ in range(_STEPS_EACH):
            key = Qt.Key.Key_Home if driver.window.player.at_end else Qt.Key.Key_Right
            QTest.keyClick(driver.window, key)
            driver.until(lambda: driver.session.settled)
    driver.rest()
    gc.collect()
    return float(psutil.Process().memory_info().rss / _MEGABYTE)


def long_use() -> Iterator[Row]:
    with open_window() as driver:
        before = _use(driver, len(LESSONS))  # every library is loaded by then
        after = _use(driver, _SWITCHES)
    detail = f"from {before:.0f} MB to {after:.0f} MB"
    yield Row("Growth over 5,000 steps and 200 lessons", after - before, 50, " MB", detail)
