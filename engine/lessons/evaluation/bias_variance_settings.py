"""The settings of the bias-variance lesson."""

from dataclasses import dataclass, replace
from typing import Self

from ...data.dataset import Dataset
from ...messages import tr
from ..common_settings import DECIMALS, SEED
from ..settings import Choice, Number, NumericColumn, Settings, Spec, setting

HIGHEST_DEGREE, GREATEST_DEPTH, MOST_NEIGHBOURS = 10, 8, 15
LEARNER_TITLES = {
    "polynomial": tr("polynomial"),
    "tree": tr("decision tree"),
    "knn": tr("k-NN"),
    "bagging": tr("bagged trees"),
}


def _has_a_choice(dataset: Dataset) -> bool:
    return len(dataset.features) > 1 and not dataset.class_counts


@dataclass(frozen=True)
class BiasVarianceSettings(Settings):
    learner: str = setting(
        "polynomial",
        Spec(Choice(LEARNER_TITLES), tr("Learner"), tr("A polynomial cannot predict classes.")),
    )
    degree: int = setting(
        3,
        Spec(
            Number(0, HIGHEST_DEGREE, slider=HIGHEST_DEGREE),
            tr("Degree"),
            "",
            view_only=True,
            of_learner=True,
            only_when=("learner", ("polynomial",)),
        ),
    )
    depth: int = setting(
        3,
        Spec(
            Number(1, GREATEST_DEPTH, slider=GREATEST_DEPTH),
            tr("Depth"),
            "",
            view_only=True,
            of_learner=True,
            only_when=("learner", ("tree", "bagging")),
        ),
    )
    neighbours: int = setting(
        5,
        Spec(
            Number(1, MOST_NEIGHBOURS, slider=MOST_NEIGHBOURS),
            tr("Neighbours, k"),
            "",
            view_only=True,
            of_learner=True,
            only_when=("learner", ("knn",)),
        ),
    )
    ridge: float = setting(
        0.0,
        Spec(
            Number(0, 1000, step=0.01, places=3),
            tr("Ridge penalty"),
            tr("It shrinks the coefficients: less variance, more bias."),
            of_learner=True,
            only_when=("learner", ("polynomial",)),
        ),
    )
    feature: str | None = setting(
        None,
        Spec(
            NumericColumn(tr("All the features")),
            tr("Predict a number from"),
            "",
            offered=_has_a_choice,
        ),
    )
    sets: int = setting(50, Spec(Number(5, 500, step=10), tr("Training sets"), "", advanced=True))
    members: int = setting(
        8,
        Spec(
            Number(2, 50),
            tr("Trees in a bag"),
            "",
            advanced=True,
            of_learner=True,
            only_when=("learner", ("bagging",)),
        ),
    )
    seed: int = setting(0, SEED)
    decimals: int = setting(4, DECIMALS)
    x: float | None = setting(
        None,
        Spec(
            Number(-1e308, 1e308, places=6, when_none=tr("Automatic")),
            tr("Where to decompose"),
            "",
            in_form=False,
            view_only=True,
        ),
    )

    def adapted(self, dataset: Dataset) -> Self:
        unsuited = self.learner == "polynomial" and dataset.class_counts
        return replace(self, learner="tree") if unsuited else self
