"""The experiment: many training sets, a fit to each at every complexity, and their errors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.random import RandomState

from ...algorithms import learners, regressors
from ...algorithms.decomposition import Decomposition, squared, zero_one
from ...algorithms.samples import Sample
from ...algorithms.tree import GrowthRules, grow
from ...algorithms.tree_use import class_probabilities
from ...data.dataset import Column, Dataset, Flags, Floats, Ints
from ...data.generated import SHAPES, spread_over_unit
from ...messages import Text, UserError, tr, trn
from ..problem import Problem
from ..regions import Slice
from ..repeating import RepeatingOutline
from .bias_variance_settings import (
    GREATEST_DEPTH,
    HIGHEST_DEGREE,
    MOST_NEIGHBOURS,
    BiasVarianceSettings,
)

FEWEST_ROWS, MOST_ROWS = 4, 3_000
_GRID, _FRESH_POINTS, _CELLS = 100, 200, 32
_LARGEST_TARGET = 1e100
Progress = Callable[[float], None]


@dataclass(frozen=True, eq=False)
class Curves:
    """What there is to draw when a number is predicted from a number."""

    x_name: Text
    y_name: Text
    grid: Floats
    fits: Floats  # complexities × sets × grid
    samples: list[tuple[Floats, Floats]]  # each set's x and y
    x: Floats  # of the points at which fits are judged


@dataclass(frozen=True, eq=False)
class Maps:
    """What there is to draw when classes are predicted from numbers."""

    view: Slice
    boxes: Floats
    labels: Ints  # complexities × sets × boxes


@dataclass(frozen=True, eq=False)
class Experiment:
    dataset: Dataset
    learner: str
    levels: Ints  # the degrees, depths or values of k
    predictions: Floats  # complexities × sets × points
    counted: Flags  # sets × points
    truth: Floats  # at each point: the noiseless value if that is known, or else the table's
    set_errors: Floats  # complexities × sets: each fit's on its own training set
    notes: tuple[Text, ...]
    curves: Curves | None = None  # None for classes
    # With the bootstrap: the table row of each point, and the rows that each set drew.
    rows: Ints | None = None
    draws: Ints | None = None
    maps: Maps | None = None
    # With generated data:
    noise: float | None = None
    fresh_errors: Floats | None = None  # the same, on new points

    @cached_property
    def parts(self) -> list[Decomposition]:
        decompose = squared if self.curves else zero_one
        return [decompose(each, self.counted, self.truth) for each in self.predictions]

    @cached_property
    def bias(self) -> Floats:
        return np.array([part.bias.mean() for part in self.parts])

    @cached_property
    def variance(self) -> Floats:
        return np.array([part.variance.mean() for part in self.parts])

    @property
    def training_errors(self) -> Floats:
        return self.set_errors.mean(axis=1)

    @property
    def test_errors(self) -> Floats | None:
        return None if self.fresh_errors is None else self.fresh_errors.mean(axis=1)

    def is_nearly_best(self, level: int) -> bool:
        """Within a twentieth of the lowest error, or within rounding error of it."""
        return bool(self.total[level] <= 1.05 * self.total.min() + 1e-5 * np.var(self.truth))

    def unseen_error(self, level: int, fit: int) -> float | None:
        """One fit's error on fresh points or, with the bootstrap, on the rows that it left out."""
        if self.fresh_errors is not None:
            return float(self.fresh_errors[level, fit])
        gaps = (self.predictions[level, fit] - self.truth)[self.counted[fit]]
        return float(np.mean(gaps**2 if self.curves else gaps != 0)) if len(gaps) else None

    @property
    def total(self) -> Floats:
        return self.bias + self.variance + (self.noise or 0)

    @cached_property
    def outline(self) -> RepeatingOutline:
        closing: list[tuple[str, Text]] = [
            ("mean", tr("bias")),
            ("spread", tr("variance")),
            ("point", ""),
            ("complexity", tr("complexity")),
            ("done", tr("done")),
        ]
        return RepeatingOutline(
            [("start", "")], "draw", len(self.counted), ["draw"], closing, numbered=False
        )


def run_experiment(
    dataset: Dataset, settings: BiasVarianceSettings, progress: Progress
) -> Experiment:
    target, random = dataset.target, RandomState(settings.seed)
    if target is None or not target.is_numeric:
        return _on_classes(Problem.of(dataset), settings, random, progress)
    feature = _feature(dataset, settings)
    truth = SHAPES[dataset.recipe.shape].truth if dataset.recipe and target.name == "y" else None
    if truth is None:
        return _on_numbers(dataset, feature, target, settings, random, progress)
    assert dataset.recipe is not None
    size, noise = _checked_size(dataset.row_count), dataset.recipe.noise
    # Not the table's own stream, which the same seed would otherwise repeat.
    random = RandomState([settings.seed, dataset.recipe.seed, 1])

    def draw(count: int) -> tuple[Floats, Floats]:
        x = spread_over_unit(count, random)
        return x, truth(x) + noise * random.randn(count)

    samples = [(feature.values, target.values), *(draw(size) for _ in range(settings.sets - 1))]
    tests = [draw(_FRESH_POINTS) for _ in samples]
    grid, levels = (np.arange(_GRID) + 0.5) / _GRID, _levels(settings.learner, size)
    fits, training, fresh = _fit_each(
        samples, grid, [x for x, _ in tests], levels, settings, random, progress
    )
    fresh_errors = ((fresh - np.array([y for _, y in tests])) ** 2).mean(axis=2)
    curves = Curves("x", "y", grid, fits, samples, grid)
    counted = np.ones((settings.sets, _GRID), dtype=bool)
    return Experiment(
        dataset,
        settings.learner,
        levels,
        fits,
        counted,
        truth(grid),
        training,
        (),
        curves,
        noise=noise**2,
        fresh_errors=fresh_errors,
    )


def _checked_size(size: int) -> int:
    if not FEWEST_ROWS <= size <= MOST_ROWS:
        raise UserError(
            tr(
                "This lesson refits many times, so it takes from {fewest} to {most} complete "
                "rows. Choose another table.",
                fewest=FEWEST_ROWS,
                most=MOST_ROWS,
            )
        )
    return size


def _feature(dataset: Dataset, settings: BiasVarianceSettings) -> Column:
    """Unless one is named, the one most correlated with the target."""
    if settings.feature is not None:
        return dataset.column(settings.feature)
    numeric, target = [column for column in dataset.features if column.is_numeric], dataset.target
    if not numeric or target is None:
        raise UserError(
            tr("Predicting a number here needs a numeric feature. Choose another target.")
        )

    def strength(column: Column) -> float:
        known = ~(np.isnan(column.values) | np.isnan(target.values))
        with np.errstate(all="ignore"):
            return (
                abs(np.nan_to_num(np.corrcoef(column.values[known], target.values[known])[0, 1]))
                if known.sum() > 2
                else 0
            )

    return max(numeric, key=strength)


def _levels(learner: str, size: int) -> Ints:
    if learner == "polynomial":
        return np.arange(min(HIGHEST_DEGREE, size - 1) + 1)
    return np.arange(1, (min(MOST_NEIGHBOURS, size) if learner == "knn" else GREATEST_DEPTH) + 1)


def _fit_each(
    samples: list[tuple[Floats, Floats]],
    grid: Floats,
    asked: list[Floats],
    levels: Ints,
    settings: BiasVarianceSettings,
    random: RandomState,
    progress: Progress,
) -> tuple[Floats, Floats, Floats]:
    """The fits along the grid, their training errors, and their predictions at `asked`."""
    fitters: dict[str, Callable[[Floats, Floats, Floats, Ints], Floats]] = {
        "polynomial": partial(regressors.polynomials, ridge=settings.ridge),
        "knn": regressors.neighbours,
        "tree": regressors.trees,
        "bagging": partial(regressors.bagged_trees, members=settings.members, random=random),
    }
    middle, half = grid[0] / 2 + grid[-1] / 2, (grid[-1] / 2 - grid[0] / 2) or 1.0
    along, errors, elsewhere = [], [], []
    for done, ((x, y), extra) in enumerate(zip(samples, asked, strict=True)):
        progress(done / len(samples))
        everywhere = np.concatenate([grid, x, extra]) / half - middle / half
        own = slice(len(grid), len(grid) + len(x))
        predicted = fitters[settings.learner](everywhere[own], y, everywhere, levels)
        along.append(predicted[:, : own.start])
        errors.append(((predicted[:, own] - y) ** 2).mean(axis=1))
        elsewhere.append(predicted[:, own.stop :])
    return np.stack(along, axis=1), np.stack(errors, axis=1), np.stack(elsewhere, axis=1)


def _bootstrap(size: int, sets: int, random: RandomState) -> tuple[Ints, Flags, Flags, list[Text]]:
    """Each set's draws, which rows each left out, and which rows any set left out."""
    draws = random.randint(_checked_size(size), size=(sets, size)).astype(np.intp)
    left_out = np.array([np.bincount(draw, minlength=size) == 0 for draw in draws])
    judged: Flags = left_out.sum(axis=0) > 0
    notes: list[Text] = [
        tr(
            "With one table, the training sets are bootstrap samples, and each fit is judged on "
            "the rows that it did not see. The truth is unknown, so bias and noise cannot be told "
            "apart."
        )
    ]
    if never := int((~judged).sum()):
        notes.append(
            trn(
                "{n} row was in every sample, so it is not judged.",
                "{n} rows were in every sample, so they are not judged.",
                never,
            )
        )
    return draws, left_out[:, judged], judged, notes


def _on_numbers(
    dataset: Dataset,
    feature: Column,
    target: Column,
    settings: BiasVarianceSettings,
    random: RandomState,
    progress: Progress,
) -> Experiment:
    rows = np.flatnonzero(~(np.isnan(feature.values) | np.isnan(target.values)))
    x, y = feature.values[rows], target.values[rows]
    draws, counted, judged, notes = _bootstrap(len(rows), settings.sets, random)
    if np.abs(y).max() > _LARGEST_TARGET:
        raise UserError(
            tr("The target's values are too large to square. Choose another target, or rescale it.")
        )
    name = dataset.display(feature.name)
    if len(dataset.features) > 1:
        notes.append(
            tr(
                "So that the fits can be drawn, they use one feature: {name}. Choose another "
                "under More settings.",
                name=name,
            )
        )
    if lacking := dataset.row_count - len(rows):
        notes.append(
            trn(
                "{n} row has a missing value, so it is left out.",
                "{n} rows have a missing value, so they are left out.",
                lacking,
            )
        )
    samples, grid = [(x[draw], y[draw]) for draw in draws], np.linspace(x.min(), x.max(), _GRID)
    levels = _levels(settings.learner, len(rows))
    fits, training, predictions = _fit_each(
        samples, grid, [x[judged]] * len(samples), levels, settings, random, progress
    )
    curves = Curves(name, dataset.display(target.name), grid, fits, samples, x[judged])
    return Experiment(
        dataset,
        settings.learner,
        levels,
        predictions,
        counted,
        y[judged],
        training,
        tuple(notes),
        curves,
        rows[judged],
        rows[draws],
    )


def _on_classes(
    problem: Problem, settings: BiasVarianceSettings, random: RandomState, progress: Progress
) -> Experiment:
    data, rows = problem.data, problem.training
    draws, counted, judged, notes = _bootstrap(len(rows), settings.sets, random)
    learner = settings.learner
    notes += [
        tr("Classes have no squared error, so this is Domingos's decomposition of the error rate."),
        *problem.row_notes,
    ]
    levels = _levels(learner, len(rows))

    numeric = [place for place, column in enumerate(problem.features) if column.is_numeric]
    view = Slice(problem, tuple(numeric[:2])) if numeric else None
    cells, boxes = view.even_cells(_CELLS) if view else (data.values[:, :0], np.empty((0, 4)))
    asked = np.hstack([data.values[:, rows], cells])

    def tree_scores(drawn: Ints) -> Floats:
        tree = grow(data, Sample.of(drawn), GrowthRules(max_depth=GREATEST_DEPTH))
        return np.array(
            [class_probabilities(tree, asked, np.arange(asked.shape[1]), depth) for depth in levels]
        )

    def scores(done: int, drawn: Ints) -> Floats:
        progress(done / len(draws))
        if learner == "knn":
            options = (
                learners.Options(neighbours=int(k), progress=lambda _: progress(done / len(draws)))
                for k in levels
            )
            return np.array(
                [
                    learners.nearest_neighbours(data, Sample.of(drawn), each)(asked)
                    for each in options
                ]
            )
        if learner == "tree":
            return tree_scores(drawn)
        return np.mean(
            [tree_scores(random.choice(drawn, len(drawn))) for _ in range(settings.members)], axis=0
        )

    labels = np.stack(
        [scores(done, rows[draw]).argmax(axis=2) for done, draw in enumerate(draws)], axis=1
    )
    predictions = labels[:, :, : len(rows)].astype(np.float64)
    truth = data.labels[rows].astype(np.float64)
    training = np.take_along_axis(predictions != truth, draws[None], axis=2).mean(axis=2)
    return Experiment(
        problem.dataset,
        learner,
        levels,
        predictions[:, :, judged],
        counted,
        truth[judged],
        training,
        tuple(notes),
        None,
        rows[judged],
        rows[draws],
        Maps(view, boxes, labels[:, :, len(rows) :]) if view else None,
    )
