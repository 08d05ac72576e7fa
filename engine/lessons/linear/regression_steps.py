"""Least squares, line by line."""

import numpy as np

from ...content.figures import TableFigure, TableRow
from ...content.gestures import Action, Edit
from ...content.latex import added, fraction
from ...content.step import Beside, Equation, Formula, Step, lit
from ...messages import sentences, tr
from .regression_model import Moment

_BY_B, _BY_W = (fraction(r"\partial E", rf"\partial {name}") for name in "bw")
_ZERO = tr("Set it to 0")


def _loss(moment: Moment) -> Formula:
    residuals = moment.model.y - np.polyval(moment.line, moment.model.x)
    some = residuals if len(residuals) <= 20 else np.append(residuals[:11], residuals[-1])
    squares = added([f"{moment.term(residual)}^2" for residual in some])
    equation = Equation.of(
        "E", r"\sum\,(y_i - wx_i - b)^2", squares, moment.answer(moment.model.loss(moment.line))
    )
    caption = tr(
        "The loss at w = {w}, b = {b}", w=moment.show(moment.line[0]), b=moment.show(moment.line[1])
    )
    return Formula.of(caption, equation, result=True)


def start(moment: Moment) -> Step:
    model, residuals = moment.model, np.full(moment.model.dataset.row_count, np.nan)
    residuals[model.design.complete] = model.y - np.polyval(moment.line, model.x)
    return moment.tell(
        tr("Fit a line by hand"),
        [
            sentences(
                tr(
                    "We predict “{y}” from “{x}” with a line, f(x) = wx + b. A row's residual is "
                    "y − f(x): how far it lies above the line, or below if negative. Square each "
                    "one, so that they cannot cancel and large ones count most. Their sum is the "
                    "loss, E.",
                    x=moment.x_name,
                    y=moment.y_name,
                ),
                tr("Drag the ends of the line to make that loss small."),
            )
        ],
        _loss(moment),
        rows=lit(model.design.complete, tr("Residuals"), Beside(tr("residual"), residuals, 2)),
    )


def surface(moment: Moment) -> Step:
    return moment.tell(
        tr("The loss is a bowl"),
        [
            tr(
                "Every line is one point, (w, b), among the contours, and each ring joins lines "
                "of equal loss. E is quadratic in w and b, and the x are not all equal, so it is "
                "a bowl with one lowest point. There it slopes neither along w nor along b. The "
                "least possible is {best}.",
                best=moment.show(moment.model.loss(moment.model.best)),
            ),
            tr("Drag w and b, and see how near you can get."),
        ],
        _loss(moment),
    )


def intercept(moment: Moment) -> Step:
    x, y, w = moment.model.x, moment.model.y, moment.line[0]
    b = float(y.mean() - w * x.mean())
    return moment.tell(
        tr("The best b, for any w"),
        [
            tr(
                "Differentiate each square by the chain rule: the inside falls by 1 as b rises by "
                "1. The slope is 0 when the residuals of all m rows add up to 0, which puts the "
                "line through the means. The dashed line holds that b for every w."
            )
        ],
        Formula.of(
            tr("The slope along b"),
            Equation.of(
                _BY_B, r"\sum\,2\,(y_i - wx_i - b)\cdot(-1)", r"2\,(mb - \sum\,y_i + w\,\sum\,x_i)"
            ),
        ),
        Formula.of(
            _ZERO,
            Equation.of("mb", r"\sum\,y_i - w\,\sum\,x_i"),
            Equation.of(
                "b",
                r"\bar{y} - w\bar{x}",
                rf"{moment.show(y.mean())} - {moment.term(w)}\cdot {moment.term(x.mean())}",
                moment.answer(b),
            ),
            result=True,
        ),
        actions=[Action(tr("Use that b"), Edit({"line": [float(w), b]}))],
    )


def slope(moment: Moment) -> Step:
    return moment.tell(
        tr("The best w"),
        [
            tr(
                "Raising w by 1 lowers each residual by its x, which puts −x into the slope. Set "
                "the slope to 0, put in the b that we just found, and gather the terms with w on "
                "one side. Σx times the mean of y equals Σy times the mean of x, and that gives "
                "Zhou's formula 3.7."
            )
        ],
        Formula.of(
            tr("The slope along w"), Equation.of(_BY_W, r"\sum\,2\,(y_i - wx_i - b)\cdot(-x_i)")
        ),
        Formula.of(
            _ZERO,
            Equation.of(
                r"w\,\sum\,x_i^2",
                r"\sum\,x_i y_i - b\,\sum\,x_i",
                (r"\sum\,x_i y_i", r"-\,\bar{y}\,\sum\,x_i", r"+\,w\bar{x}\,\sum\,x_i"),
            ),
            Equation.of(r"\bar{y}\,\sum\,x_i", r"m\bar{y}\bar{x}", r"\bar{x}\,\sum\,y_i"),
            Equation.of(
                "w", fraction(r"\sum\,y_i\,(x_i - \bar{x})", r"\sum\,x_i^2 - \bar{x}\,\sum\,x_i")
            ),
            result=True,
        ),
    )


def solve(moment: Moment) -> Step:
    x, y, (w, b) = moment.model.x, moment.model.y, moment.model.best
    centred = x - x.mean()
    return moment.tell(
        tr("Put in the numbers"),
        [
            tr(
                "These m = {m} rows give the bottom of the bowl in one step. No other line has a "
                "smaller loss.",
                m=len(x),
            )
        ],
        Formula.of(
            tr("The best line"),
            Equation.of(
                "w",
                fraction(
                    r"\sum\,x_i y_i - \bar{x}\,\sum\,y_i", r"\sum\,x_i^2 - \bar{x}\,\sum\,x_i"
                ),
                fraction(
                    f"{moment.show(np.dot(x, y))} - {moment.term(x.mean() * y.sum())}",
                    f"{moment.show(np.dot(x, x))} - {moment.term(x.mean() * x.sum())}",
                ),
                fraction(moment.show(np.dot(centred, y)), moment.show(np.dot(centred, centred))),
                moment.answer(w),
            ),
            Equation.of(
                "b",
                rf"{moment.show(y.mean())} - {moment.term(w)}\cdot {moment.term(x.mean())}",
                moment.answer(b),
            ),
            Equation.of("E", moment.show(moment.model.loss(moment.model.best))),
            result=True,
        ),
    )


def matrix(moment: Moment) -> Step:
    return moment.tell(
        tr("Any number of features"),
        [
            tr(
                "Stack the rows into a matrix X, with a last column of ones, so that b becomes "
                "the last weight. Multiply out the loss. Its two cross terms are the same number, "
                "so they join. Its gradient is 0 where the normal equations hold."
            )
        ],
        Formula.of(
            tr("The loss, multiplied out"),
            Equation.of("E", "(y - Xw)^T(y - Xw)", ("y^Ty", "- 2w^TX^Ty", r"+\,w^TX^TXw")),
            Equation.of(r"\nabla E", "-2X^Ty + 2X^TXw"),
        ),
        Formula.of(_ZERO, Equation.of("X^TXw", "X^Ty"), result=True),
        told_by=("products",),
    )


def normal(moment: Moment) -> Step:
    model = moment.model
    rows = [
        TableRow((name, moment.show(w)))
        for name, w in zip((*model.design.titles, "b"), model.weights, strict=True)
    ]
    equations = [Equation.of("w", "(X^TX)^{-1}X^Ty")] * (not model.is_collinear)
    return moment.tell(
        tr("Solve the normal equations"),
        [
            tr(
                "Here XᵀX has no inverse: of its {n} columns only {rank} are independent. Many "
                "sets of weights fit equally well, and this is one of them.",
                n=len(rows),
                rank=model.rank,
            )
            if model.is_collinear
            else tr(
                "Here XᵀX has an inverse, so there is one solution. Each weight is the change in "
                "the prediction for one unit of its feature, with the others held fixed."
            ),
            tr("With one feature, this is the line that we had.") if len(rows) == 2 else "",
        ],
        Formula.of(
            tr("The solution"),
            *equations,
            Equation.of("E", moment.answer(model.full_loss)),
            result=True,
        ),
        TableFigure.of("weights", tr("The weights"), (), rows, "lr"),
    )


def collinear(moment: Moment) -> Step:
    w, share, x = moment.model.best[0], moment.settings.share, moment.model.x
    square = moment.show(np.dot(x, x))
    return moment.tell(
        tr("When columns repeat each other"),
        [
            tr(
                "Give the model “{x}” twice. Only the sum of the two weights matters, so they can "
                "be shared out in any way, and the fit does not move. The same happens when a "
                "column is a mix of others, or there are more columns than rows. A penalty on the "
                "weights' size would pick one answer.",
                x=moment.x_name,
            ),
            tr("Drag the line to share them out."),
        ],
        Formula.of(
            tr("The same prediction"),
            Equation.of(
                "w_1x + w_2x",
                f"({moment.show((1 - share) * w)} + {moment.term(share * w)})\\,x",
                moment.answer(w) + r"\,x",
            ),
            result=True,
        ),
        Formula.of(
            tr("Their block of XᵀX has no inverse"),
            Equation.of(
                r"\mathrm{det}", (rf"{square}\cdot {square}", rf"-\,{square}\cdot {square}"), "0"
            ),
        ),
    )


def log_link(moment: Moment) -> Step:
    model, title = moment.model, tr("A generalised linear model")
    idea = tr(
        "The line need not predict y itself. Let it predict g(y), for some link function g. With "
        "g = ln, each unit of x multiplies y by the same factor."
    )
    if model.log_line is None:
        return moment.tell(
            title,
            [idea, tr("Here some y is not above 0, so it has no logarithm.")],
            actions=[
                Action(tr("Try the growing culture"), Edit(step=moment.key, example="growth"))
            ],
        )
    (w, b), loss = model.log_line, float(((model.y - model.growth(model.x)) ** 2).sum())
    return moment.tell(
        title,
        [
            idea,
            tr(
                "In the original units its loss is {curve}, against {line} for the straight line.",
                curve=moment.show(loss),
                line=moment.show(model.loss(model.best)),
            ),
        ],
        Formula.of(
            tr("Least squares on ln y"),
            Equation.of(r"\ln\,y", "wx + b", rf"{moment.show(w)}\,x + {moment.term(b)}"),
            Equation.of("y", "e^{wx + b}", r"e^b\cdot (e^w)^x"),
            result=True,
        ),
        asides=[
            tr(
                "This is Zhou's log-linear regression. Statistics packages fit a log link by "
                "maximum likelihood, which gives other numbers."
            )
        ],
    )


def done(moment: Moment) -> Step:
    model = moment.model
    explained = None
    if np.ptp(model.y):
        explained = Formula.of(
            tr("The share of y's variation explained"),
            Equation.of(
                "R^2",
                "1 - " + fraction("E", r"\sum\,(y_i - \bar{y})^2"),
                "1 - " + fraction(moment.show(model.full_loss), moment.show(model.total)),
                moment.answer(1 - model.full_loss / model.total),
            ),
            result=True,
        )
    return moment.tell(
        tr("How good is the fit?"),
        [
            tr(
                "Always guessing the mean has a loss of {total}, and the model has {loss}. That "
                "is on its own training rows, where another feature can never do harm. On new "
                "rows it can.",
                total=moment.show(model.total),
                loss=moment.show(model.full_loss),
            )
        ],
        explained,
    )
