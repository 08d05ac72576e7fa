"""The list of lessons, in the order of the gallery."""

from typing import Any

from ..messages import UserError, join, tr
from .ensembles.adaboost import AdaBoostLesson
from .ensembles.bagging import BaggingLesson
from .ensembles.forest import ForestLesson
from .ensembles.gradient import GradientBoostingLesson
from .ensembles.voting import VotingLesson
from .evaluation.bias_variance import BiasVarianceLesson
from .evaluation.compare import CompareLesson
from .evaluation.curves import CurvesLesson
from .evaluation.friedman import FriedmanLesson
from .evaluation.no_free_lunch import NoFreeLunchLesson
from .evaluation.resampling import ResamplingLesson
from .evaluation.significance import SignificanceLesson
from .lesson import Lesson
from .linear.imbalance import ImbalanceLesson
from .linear.lda import LdaLesson
from .linear.logistic import LogisticLesson
from .linear.multiclass import MulticlassLesson
from .linear.regression import RegressionLesson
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
    NoFreeLunchLesson(),
    ResamplingLesson(),
    CurvesLesson(),
    SignificanceLesson(),
    FriedmanLesson(),
    BiasVarianceLesson(),
    CompareLesson(),
    RegressionLesson(),
    LogisticLesson(),
    LdaLesson(),
    MulticlassLesson(),
    ImbalanceLesson(),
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


def neighbour(lesson: Lesson[Any, Any], direction: int) -> Lesson[Any, Any] | None:
    """The one before it, for −1, or after it."""
    place = LESSONS.index(lesson) + direction
    return LESSONS[place] if 0 <= place < len(LESSONS) else None
