"""The `impurity` lesson: entropy, Gini impurity and error rate, and the gain of a split."""

from collections.abc import Callable
from typing import Any

from ...content.figures import Pane
from ...content.step import Step
from ...data.dataset import Dataset
from ...data.source import Progress
from ...messages import Text, tr
from ..lesson import Example
from ..readings import covered_in
from ..repeating import RepeatingOutline
from ..staged import StagedLesson
from . import impurity_steps as steps
from .impurity_figures import figures
from .impurity_model import MEASURES, ImpuritySettings, Mix, Moment, mix_of
from .impurity_quiz import QUIZ

_STEPS: dict[str, tuple[Text, Callable[[Moment], Step]]] = {
    "start": ("", steps.start_step),
    "surprise": ("", steps.surprise_step),
    "entropy": (tr("entropy"), steps.entropy_step),
    "gini": ("Gini", steps.gini_step),
    "error": (tr("error rate"), steps.error_step),
    "classes": (tr("classes"), steps.classes_step),
    "branches": ("", steps.branches_step),
    "gain": (tr("gained"), steps.gain_step),
    "done": (tr("done"), steps.done_step),
}
_OUTLINE = RepeatingOutline([(key, label) for key, (label, _) in _STEPS.items()], "", 0, [""], [])
_EXAMPLES = {
    "weather_nominal": Example(
        "weather_nominal", tr("Nine days to play and five not to: Witten's 0.940 bits.")
    ),
    "watermelon_2": Example(
        "watermelon_2", tr("Eight good melons and nine bad, a nearly even mix: Zhou's 0.998 bits.")
    ),
    "contact_lenses": Example(
        "contact_lenses", tr("With three classes, entropy can exceed one bit.")
    ),
    "iris": Example("iris", tr("Three classes in equal parts, as mixed as three can be.")),
}


class ImpurityLesson(StagedLesson[ImpuritySettings, Mix, Moment]):
    id = "impurity"
    chapter = tr("Trees")
    title = tr("Entropy and impurity")
    question = tr("How do you put a number on how mixed some rows are?")
    readings = covered_in(zhou="4.2", li="5.2", witten="4.3")
    settings = ImpuritySettings
    examples = _EXAMPLES
    moment_type = Moment
    stages = {key: step for key, (_, step) in _STEPS.items()}  # noqa: RUF012
    pseudocode = steps.PSEUDOCODE
    picture = ("weather_nominal", "classes", "curves")
    key_steps = "entropy|gini|error|gain|done"
    quiz = QUIZ

    def fit(self, dataset: Dataset, settings: ImpuritySettings, progress: Progress) -> Mix:
        return mix_of(dataset, settings)

    def outline(self, model: Mix) -> RepeatingOutline:
        return _OUTLINE

    def draw(self, moment: Moment) -> tuple[Pane, ...]:
        return figures(moment)

    def notes(self, model: Mix, settings: ImpuritySettings) -> tuple[Text, ...]:
        return () if model.from_table else (tr("The counts are your own, and not the table's."),)

    def result(self, model: Mix, settings: ImpuritySettings) -> dict[str, Any]:
        moment = self.at(model, settings, "done")
        workings = {name: moment.working(name) for name in MEASURES}
        return {
            "counts": model.counts.tolist(),
            **{name: working.before for name, working in workings.items()},
            "left": moment.left.tolist(),
            "right": (model.counts - moment.left).tolist(),
            "after": {name: working.after for name, working in workings.items()},
            "gain": {name: working.gain for name, working in workings.items()},
        }
