"""The list of lessons, in the order of the gallery."""

from typing import Any

from ..messages import UserError, join, tr
from .ensembles.adaboost import AdaBoostLesson
from .ensembles.bagging import BaggingLesson
from .ensembles.forest import ForestLesson
from .ensembles.gradient import GradientBoostingLesson
from .ensembles.voting import VotingLesson
from .evaluation.bias_variance import BiasVarianceLesson
from .evaluation.curves import CurvesLesson
from .lesson import Lesson
from .trees.growing import TreeLesson
from .trees.impurity import ImpurityLesson
from .trees.pruning import PruningLesson

LESSONS: tuple[Lesson[Any, Any], ...] = (
    ImpurityLesson(),
    TreeLesson(),
    PruningLesson(),
    VotingLesson(),
    BaggingLesson(),
    ForestLesson(),
    AdaBoostLesson(),
    GradientBoostingLesson(),
    CurvesLesson(),
    BiasVarianceLesson(),
)


def find_lesson(lesson_id: str) -> Lesson[Any, Any]:
    for lesson in LESSONS:
        if lesson.id == lesson_id:
            return lesson
    raise UserError(
        tr(
            "There is no lesson “{name}”. Choose from: {names}.",
            name=lesson_id,
            names=join(lesson.id for lesson in LESSONS),
        )
    )
