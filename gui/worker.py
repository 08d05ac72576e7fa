"""Runs slow work off the window's thread. A newer job supersedes an older one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

_SECONDS_BETWEEN_REPORTS = 0.05
_LONGEST_FRAME_SECONDS = 0.2


class _CancelledError(Exception):
    pass


class Task:
    """A job's line to the window."""

    def __init__(self, worker: "Worker", job: Callable[["Task"], None]) -> None:
        self.job, self.stop = job, Event()
        self._worker, self._reported = worker, 0.0

    @property
    def cancelled(self) -> bool:
        return self.stop.is_set()

    def pause(self, seconds: float) -> None:
        self.stop.wait(seconds)
        self.check()

    def check(self) -> None:
        if self.cancelled:
            raise _CancelledError

    def progress(self, share: float) -> None:
        self.check()
        if monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = monotonic()
            self.finish(lambda: self._worker.progressed.emit(share))

    def post(self, call: Callable[[], object]) -> None:
        """Run something on the window's thread."""
        self._worker.posted.emit(call)

    def wait_for_paint(self) -> None:
        """Python that runs beside the painting makes each of its calls to Qt wait its turn."""
        worker, painted = self._worker, self._worker.painted
        painted.clear()
        # A plot asks to be painted one turn of the event loop after it changes.
        after_a_turn = partial(QTimer.singleShot, 0, worker, lambda: painted.set())
        self.post(lambda: QTimer.singleShot(0, worker, after_a_turn))
        painted.wait(_LONGEST_FRAME_SECONDS)

    def finish(self, call: Callable[[], object]) -> None:
        """The same, unless the job has been cancelled by then."""
        self.post(lambda: None if self.cancelled else call())


class Worker(QObject):
    progressed = Signal(float)
    failed = Signal(Exception)
    busy_changed = Signal()
    posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread, self.painted = ThreadPoolExecutor(1), Event()
        self._latest: Task | None = None  # the one whose result is still wanted
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def submit(self, job: Callable[[Task], None]) -> None:
        self._supersede(task := Task(self, job))
        self._thread.submit(self._run, task)

    def cancel(self) -> None:
        self._supersede(None)

    def shut_down(self) -> None:
        self.cancel()
        self.painted.set()
        self._thread.shutdown()
        self._thread = ThreadPoolExecutor(1)  # it starts no thread until it is given a job

    def _supersede(self, task: Task | None) -> None:
        if self._latest is not None:
            self._latest.stop.set()
        self._latest = task
        self.busy_changed.emit()

    def _deliver(self, call: Callable[[], object]) -> None:
        call()

    def _run(self, task: Task) -> None:
        try:
            task.check()
            task.job(task)
        except _CancelledError:
            return
        except Exception as error:
            failure = error  # `error` is unbound once this block ends
            task.finish(lambda: self.failed.emit(failure))
        task.finish(self.cancel)
