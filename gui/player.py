"""Moving through the steps, by hand or on a timer."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QObject, QTimer, Signal

from gui.preferences import Preferences
from gui.session import Session

_MILLISECONDS_A_STEP = 3_000


class Player(QObject):
    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session)
        self.session, self._preferences = session, preferences
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def speed(self) -> str:
        return self._preferences.choice("speed")

    @property
    def at_start(self) -> bool:
        return self.session.solution is None or self.session.solution.index == 0

    @property
    def at_end(self) -> bool:
        solution = self.session.solution
        return solution is None or solution.index == len(solution.outline) - 1

    def set_speed(self, speed: str) -> None:
        self._preferences.remember("speed", speed)
        self.set_playing(self.playing)

    def set_playing(self, playing: bool) -> None:
        if playing:
            self._timer.start(round(_MILLISECONDS_A_STEP / float(self.speed)))
        else:
            self._timer.stop()
        self.changed.emit()

    def toggle(self) -> None:
        if not self.playing:
            if self.at_end:
                self.go_to_start()
            else:
                self.move(1)
        self.set_playing(not self.playing and not self.at_end)

    def move(self, steps: int) -> None:
        if self.session.solution is not None:
            self.session.go_to(self.session.solution.index + steps)

    def go_to_start(self) -> None:
        self.session.go_to(0)

    def go_to_end(self) -> None:
        if self.session.solution is not None:
            self.session.go_to(len(self.session.solution.outline))

    def jump(self, forward: bool) -> None:
        """To the beginning of the next section, or of this or the previous one."""
        if (solution := self.session.solution) is None:
            return
        starts, index = solution.outline.sections, solution.index
        section = bisect_right(starts, index) if forward else bisect_left(starts, index) - 1
        self.session.go_to(starts[min(max(section, 0), len(starts) - 1)])

    def _tick(self) -> None:
        if not self.session.settled:
            return
        self.move(1)
        if self.at_end:
            self.set_playing(False)
