"""Resampling and comparing learners, against scikit-learn on the same divisions."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.helpers import latex, notes, numeric_dataset, solve, words


def arrays(solution):
    return solution.model.data.values.T, solution.model.target.values


def neighbours(k):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


@pytest.mark.parametrize(
    ("example", "learner", "peer"),
    [("moons", "knn", neighbours(3)), ("sine", "linear", LinearRegression())],
)
def test_every_method_gives_scikit_learns_error(example, learner, peer):
    solution = solve(example, "resampling", learner=learner)
    (x, y), result = arrays(solution), solution.result()
    for trial in (result["holdout"], result["bootstrap"], *result["folds"]):
        training, test = (np.array(trial[key]) - 1 for key in ("training_rows", "test_rows"))
        assert sorted({*training, *test}) == list(range(len(y))) and not {*training} & {*test}
        assert trial["error"] == pytest.approx(
            np.mean((peer.fit(x[training], y[training]).predict(x[test]) - y[test]) ** 2)
        )
    alone = cross_val_predict(peer, x, y, cv=LeaveOneOut())
    assert result["estimates"]["leave_one_out"] == pytest.approx([np.mean((alone - y) ** 2)])


def test_the_divisions_are_stratified_and_test_each_row_once():
    result = solve("iris", "resampling").result()
    assert np.bincount((np.array(result["holdout"]["test_rows"]) - 1) // 50).tolist() == [15] * 3
    tested = [np.array(fold["test_rows"]) - 1 for fold in result["folds"]]
    assert all(np.bincount(rows // 50).tolist() == [10] * 3 for rows in tested)
    assert sorted(np.concatenate(tested)) == list(range(150))


def test_the_chance_of_never_being_drawn():
    shown = " ".join(latex(solve("watermelon_3a", "resampling", decimals=6), "limit"))
    assert "0.356786" in shown and "0.367879" in shown


def test_tuning_on_the_test_rows_looks_better_even_on_noise():
    random = np.random.RandomState(0)
    result = solve(
        numeric_dataset(random.randn(120, 2), np.arange(120) % 2), "resampling", repeats=40
    ).result()
    assert np.mean(result["tuned_on_validation"]) == pytest.approx(0.5, abs=0.05)
    assert np.mean(result["tuned_on_test"]) < np.mean(result["tuned_on_validation"]) - 0.04


def test_compared_learners_share_their_folds():
    solution = solve("circles", "compare", **{"data.noise": 0.5})
    (x, y), result = arrays(solution), solution.result()
    folds, found = PredefinedSplit(result["folds"]), result["learners"]["knn"]
    assert found["errors"] == pytest.approx(1 - cross_val_score(neighbours(7), x, y, cv=folds))
    scores = cross_val_predict(neighbours(7), x, y, cv=folds, method="predict_proba")
    assert found["auc"] == pytest.approx(roc_auc_score(y, scores[:, 1].round(9)))
    assert (result["test"]["name"], result["test"]["rejected"]) == ("paired_t", True)


def test_a_class_rarer_than_the_folds_is_pooled_with_a_warning():
    data = numeric_dataset(np.arange(10)[:, None], np.array([0] * 8 + [1] * 2))
    solution = solve(data, "compare", learners="tree,logistic", folds=5)
    assert "fewer rows than there are folds" in notes(solution)
    assert solution.result()["learners"]["logistic"]["auc"] > 0.8


def test_the_ensembles_beat_one_tree_and_are_told_apart():
    solution = solve("ensembles", "compare")
    found = solution.result()["learners"]
    assert all(found[name]["auc"] > found["tree"]["auc"] for name in ("bagging", "forest"))
    assert "belongs to Bagging and random forest" in words(solution, "scores")
    assert "in sequence" in words(solution, "learner/adaboost")
    assert "independently" in words(solution, "learner/bagging")
