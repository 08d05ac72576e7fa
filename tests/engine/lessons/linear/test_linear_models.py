"""Expected values: Zhou's exercises 3.3 and 3.5, two course examples, and scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

from engine.messages import UserError
from tests.helpers import at, notes, numeric_dataset, solve, words


def close(value, places=6):
    return pytest.approx(np.array(value), abs=10.0**-places)


def weights(result):
    return np.array([*result["weights"].values(), result["intercept"]])


def four_rows(*labels, **settings):
    return solve(
        numeric_dataset(np.arange(1, 5)[:, None], np.array(labels)), "logistic", **settings
    )


@pytest.mark.parametrize("example", ["flats", "growth", "diabetes"])
def test_least_squares_is_scikit_learns(example):
    solution = solve(example, "regression")
    x, y, result = solution.model.data.values.T, solution.model.target.values, solution.result()
    peer, one = (
        LinearRegression().fit(x, y),
        x[:, list(result["weights"]).index(result["line"]["feature"])],
    )
    assert weights(result) == close([*peer.coef_, peer.intercept_])
    assert result["r_squared"] == pytest.approx(peer.score(x, y))
    assert [result["line"][key] for key in "wb"] == close(np.polyfit(one, y, 1))
    assert [result["log_line"][key] for key in "wb"] == close(np.polyfit(one, np.log(y), 1))


def test_collinear_columns_are_reported_and_still_fit(table):
    solution = solve(table("a,b,y\n1.5,3,2.1\n2.5,5,3.9\n4,8,8.2\n7,14,13.5"), "regression")
    assert solution.result()["collinear"]
    assert solution.result()["loss"] == pytest.approx(solution.result()["line"]["loss"])
    assert "only 2 are independent" in words(solution, "normal")


def test_categories_and_gaps_in_a_regression(table):
    solution = solve(table("x,kind,y\n1,a,2.5\n2,b,14.5\n3,a,6.5\n5,b,20.5\n,a,9.5"), "regression")
    assert solution.result()["weights"] == pytest.approx({"x": 2, "kind=b": 10})
    assert "1 row has a missing value" in notes(solution)


def test_a_target_of_words_is_refused():
    with pytest.raises(UserError, match="predicts a number"):
        solve(solve("iris").document.dataset, "regression")


def test_exercise_3_3():
    result = solve("watermelon_3a", "logistic").result()
    assert weights(result) == close([3.15833, 12.521196, -4.428865])
    assert result["iterations"][0]["weights"] == close([1.726303, 8.704171, -2.889609])
    assert (len(result["iterations"]), result["converged"]) == (5, True)
    assert (result["loss"], result["wrong_rows"]) == (close(8.683661), [6, 7, 8, 14, 15])
    assert weights(solve("watermelon_3a", "logistic", penalty=1).result()) == close(
        [0.289061, 0.494579, -0.377187]
    )


def test_the_course_example_of_gradient_descent():
    result = solve("separable", "logistic").result()
    assert weights(result) == close([5.13875, -7.284791, -0.597715])
    assert [result["training_accuracy"], result["test_accuracy"], result["loss"] / 140] == close(
        [138 / 140, 55 / 60, 0.060605]
    )
    assert result["separable"] and not result["converged"]


@pytest.mark.parametrize("solver", ["newton", "gradient"])
def test_separable_rows_have_no_finite_estimate(solver):
    assert "no finite best weights" in words(four_rows(0, 0, 1, 1, solver=solver), "done")


def test_four_rows_with_and_without_a_penalty():
    assert weights(four_rows(0, 0, 1, 1, penalty=1).result())[0] == close(0.9583, 4)
    assert weights(four_rows(0, 1, 0, 1).result()) == close([0.9082, -2.2705], 4)
    assert weights(four_rows(0, 1, 0, 1, penalty=1).result()) == close([0.4529, -1.1322], 4)
    assert weights(four_rows(0, 1, 0, 1, solver="gradient", iterations=5000).result()) == close(
        [0.9082, -2.2705], 4
    )


def test_too_high_a_rate_is_explained_and_a_tenth_cures_it():
    assert "steps are too long" in words(solve("diverging", "logistic"), "done")
    assert not solve("diverging", "logistic", rate=6).result()["diverges"]


def test_exercise_3_5():
    result = solve("watermelon_3a", "lda").result()
    assert result["means"] == close([[0.496111, 0.154222], [0.57375, 0.27875]])
    assert result["within"] == close([[0.42019, 0.021763], [0.021763, 0.164257]])
    assert result["w"] + result["direction"] == close([-0.14651, -0.738716, -0.194541, -0.980894])
    assert [*result["projected_means"], result["criterion"]] == close(
        [-0.186612, -0.289977, 0.103365]
    )
    assert result["wrong_rows"] == [6, 7, 8, 14, 15]


def test_lda_says_where_its_rounded_figures_give_another_last_digit():
    solution = solve("watermelon_3a", "lda")
    assert "rounded figures" not in words(solution, "classify")
    # 0.4961 − 0.5738 = −0.0777, where the exact difference is −0.07764.
    assert "give (−0.0777, −0.1246) for μ₀ − μ₁." in words(solution, "difference")
    # 0.01/0.42 = 0.024, where the exact J is 0.0143.
    assert "give 0.02 for J." in words(solution, "direction", decimals=2, angle=0)
    assert "rounded figures" not in words(solution, "direction", angle=0)
    assert "give (−0.1464, −0.7383) for w." in words(solution, "optimum")


def test_the_course_example_of_lda():
    solution = solve("two_clouds", "lda")
    result = solution.result()
    assert result["covariances"][0] == close([[0.672599, -0.18315], [-0.18315, 0.914247]])
    assert (result["w"], result["wrong_rows"]) == (close([-0.048043, -0.028755]), [])
    radii = np.hypot(*(solution.model.two.ellipse(0).T - result["means"][0]).T)
    assert [2 * radii.max(), 2 * radii.min()] == close([4.025591, 3.030536], 2)


def test_a_singular_scatter_keeps_the_perfect_column(table):
    solution = solve(table("a,b,y\n0,1,A\n0,3,A\n1,2,B\n1,4,B"), "lda")
    assert np.abs(solution.result()["direction"]) == close([1, 0])
    assert solution.result()["wrong_rows"] == []
    assert "singular" in words(solution, "optimum")


def test_several_classes_give_scikit_learns_directions():
    result, peer = (
        solve("iris", "lda").result(),
        LinearDiscriminantAnalysis().fit(*load_iris(return_X_y=True)),
    )
    assert np.divide(result["eigenvalues"], sum(result["eigenvalues"])) == close(
        peer.explained_variance_ratio_
    )
    for ours, theirs in zip(result["eigenvectors"], peer.scalings_.T, strict=True):
        assert abs(ours @ theirs) == pytest.approx(np.linalg.norm(ours) * np.linalg.norm(theirs))


def test_lda_asks_for_long_sums_only_on_paper():
    few, many = (at(solve(name, "lda"), "within") for name in ("watermelon_3a", "two_clouds"))
    assert len(few.questions()) == len(many.questions(on_paper=True)) == 3
    assert not many.questions()


def test_lda_explains_a_direction_that_swaps_the_classes():
    # The good melons, class 1, are denser and sweeter on average.
    solution = solve("watermelon_3a", "lda")
    assert "class 0 lies to the left" in words(solution, "direction", angle=45)
    assert "class 0 lies to the left" not in words(solution, "direction", angle=180)
