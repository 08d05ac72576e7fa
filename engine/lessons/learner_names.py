"""What each shared learner is called, and how it treats categories and missing values."""

from ..messages import Text, tr

TITLES: dict[str, Text] = {
    "logistic": tr("logistic regression"),
    "tree": tr("decision tree"),
    "stump": tr("stump"),
    "knn": tr("k-NN"),
    "naive_bayes": tr("naive Bayes"),
    "adaboost": "AdaBoost",
}

_ENCODED = tr(
    "Logistic regression and k-NN standardise each number, and turn each category into a column "
    "of 0 and 1. A missing number counts as the mean, and a missing category as none."
)
_SHARED = tr(
    "Trees split on categories directly, and share a row with a missing value among the branches."
)
HANDLING: dict[str, Text] = {
    "logistic": _ENCODED,
    "knn": _ENCODED,
    "tree": _SHARED,
    "stump": _SHARED,
    "adaboost": _SHARED,
    "naive_bayes": tr(
        "Naive Bayes takes numbers as normal within a class, adds 1 to each category's count, and "
        "skips missing values."
    ),
}
