"""The steps about whole curves: areas, the hull, costs, comparisons and averages."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ...algorithms.curves import leads, strips
from ...content.figures import TableFigure, TableRow
from ...content.latex import added, bold, fraction
from ...content.numbers import percent, weight
from ...content.step import Equation, Formula, Question, Step
from ...data.dataset import Floats
from ...messages import Text, sentences, tr
from .curves_model import Moment, Scoring
from .curves_sweep import ROUNDING_ALLOWANCE, step_at, two_by_two

_MOST_LISTED = 20


def _area_terms(moment: Moment, x: Floats, y: Floats) -> tuple[str, ...]:
    show = moment.show_short
    terms = [
        rf"{show(width)}\cdot "
        + (show(left) if left == right else fraction(f"{show(left)} + {show(right)}", "2"))
        for width, left, right in strips(x, y)
    ]
    return added(terms)


_TRAPEZOIDS = r"\sum_i\,\Delta x_i\," + fraction("y_i + y_{i+1}", "2")


def auc_step(moment: Moment) -> Step:
    curve = moment.curve
    sides = (
        (_TRAPEZOIDS,),
        _area_terms(moment, curve.fpr, curve.tpr),
        (bold(moment.show(curve.auc)),),
    )
    narration = sentences(
        tr(
            "Cut the shaded area into upright strips, and add up width times height. A perfect "
            "ranking has area 1, and a random one, the dotted diagonal, 0.5."
        ),
        tr(
            "This is below 0.5, so the scores rank the classes the wrong way round. Check the "
            "positive class."
        )
        if curve.auc < 0.5
        else "",
    )
    return replace(
        step_at(moment, tr("The area under the ROC curve"), narration),
        working=(Formula("AUC", (Equation(r"\mathrm{AUC}", sides),), True),),
        question=Question(tr("What is the AUC?"), (curve.auc,), ROUNDING_ALLOWANCE),
    )


def pairs_step(moment: Moment) -> Step:
    curve = moment.curve
    right, tied = curve.pairs
    sides = (
        (fraction(r"n_{\mathrm{right}} + n_{\mathrm{tied}}/2", r"m^+\cdot m^-"),),
        (fraction(f"{right} + {tied}/2", rf"{curve.positives}\cdot {curve.negatives}"),),
        (bold(moment.show((right + tied / 2) / (curve.positives * curve.negatives))),),
    )
    narration = sentences(
        tr(
            "Pair every positive row with every negative one: {pairs} pairs. The positive has the "
            "higher score in {right}, and {tied} are tied, which count half.",
            pairs=curve.positives * curve.negatives,
            right=right,
            tied=tied,
        ),
        tr(
            "Each pair is one cell of the ROC square, and lies under the curve just when it is "
            "ranked rightly. So AUC is the chance that a random positive outscores a random "
            "negative."
        ),
    )
    return replace(
        step_at(moment, tr("The same area, by counting pairs"), narration),
        working=(
            Formula(
                tr("The share of pairs ranked rightly"), (Equation(r"\mathrm{AUC}", sides),), True
            ),
        ),
        asides=(tr("Zhou's ranking loss is the share ranked wrongly: 1 − AUC."),),
    )


def hull_step(moment: Moment) -> Step:
    curve, show = moment.curve, moment.show
    hull = curve.hull.tolist()
    table = TableFigure(
        key="hull",
        title=tr("The corners of the hull"),
        headers=(tr("threshold"), "FPR", "TPR"),
        rows=tuple(
            TableRow(
                (moment.show_score(p), show(curve.fpr[p]), show(curve.tpr[p])),
                p == moment.point,
                moment.slot.filled(float(moment.stops[p])),
            )
            for p in hull[:_MOST_LISTED]
        ),
        align="lrr",
        omitted=max(len(hull) - _MOST_LISTED, 0),
    )
    narration = sentences(
        tr(
            "Stretch a string over the ROC curve: that is its convex hull. Choosing at random "
            "between two thresholds reaches any point on the line between them, so a point under "
            "the hull is never the best choice."
        ),
        tr(
            "Only {corners} of the {points} points are corners, whatever the costs.",
            corners=len(hull),
            points=len(curve.tp),
        ),
    )
    return replace(
        step_at(moment, tr("Which thresholds are worth having?"), narration), working=(table,)
    )


def pr_step(moment: Moment) -> Step:
    curve, show = moment.curve, moment.show
    rises = np.flatnonzero(np.diff(curve.tp)) + 1
    precision = [
        rf"{moment.show_short(curve.tpr[p] - curve.tpr[p - 1])}\cdot {show(curve.precision[p])}"
        for p in rises.tolist()
    ]
    average = Equation(
        r"\mathrm{AP}",
        ((r"\sum_i\,\Delta R_i\,P_i",), added(precision), (bold(show(curve.average_precision)),)),
    )
    even = Equation(
        r"\mathrm{BEP}",
        (
            (fraction("TP", "m^+"),),
            (fraction(weight(curve.hits_at_break_even), str(curve.positives)),),
            (bold(show(curve.break_even)),),
        ),
    )
    narration = sentences(
        tr(
            "Precision equals recall when as many rows are called positive as really are, here "
            "the top {n}. That is the break-even point.",
            n=curve.positives,
        ),
        tr(
            "Average precision is the area under the steps: each gain in recall, times the "
            "precision there. A random ranking scores about the share of positives, {share}.",
            share=show(moment.table_prior),
        ),
    )
    asides: list[Text] = [
        tr(
            "The curve begins at the first real threshold. Some tools add a point at recall 0 and "
            "precision 1, which inflates the area."
        )
    ]
    if curve.positives not in curve.tp + curve.fp:
        asides.append(
            tr(
                "The top {n} end inside a tie, whose positives count in proportion.",
                n=curve.positives,
            )
        )
    if moment.table_prior < 0.2:
        half = int(np.searchsorted(curve.tpr, 0.5))
        asides.insert(
            0,
            tr(
                "Positives are rare, so ROC flatters. At a recall of {recall} the false positive "
                "rate is only {fpr}, yet {wrong} of the rows called positive are negative.",
                recall=percent(curve.tpr[half]),
                fpr=percent(curve.fpr[half]),
                wrong=percent(1 - curve.precision[half]),
            ),
        )
    return replace(
        step_at(moment, tr("Summing up precision and recall"), narration),
        working=(
            Formula(tr("Break-even point"), (even,), True),
            Formula(tr("Average precision"), (average,), True),
        ),
        asides=tuple(asides),
        question=Question(
            tr("What is the break-even point?"), (curve.break_even,), ROUNDING_ALLOWANCE
        ),
    )


def _cost_sensitive_error(moment: Moment) -> float:
    curve, point, settings = moment.curve, moment.point, moment.settings
    missed, alarms = 1 - curve.tpr[point], curve.fpr[point]
    return float(
        moment.prior * missed * settings.cost_fn + (1 - moment.prior) * alarms * settings.cost_fp
    )


def cost_step(moment: Moment) -> Step:
    curve, point, show, x = moment.curve, moment.point, moment.show_short, moment.probability_cost
    p, q, fn, fp = (
        show(moment.prior),
        show(1 - moment.prior),
        f"{moment.settings.cost_fn:.10g}",
        f"{moment.settings.cost_fp:.10g}",
    )
    fnr, fpr = show(1 - curve.tpr[point]), show(curve.fpr[point])
    share = Equation(
        r"P(+)",
        (
            (fraction(r"p\,c_{FN}", r"p\,c_{FN} + (1 - p)\,c_{FP}"),),
            (fraction(rf"{p}\cdot {fn}", rf"{p}\cdot {fn} + {q}\cdot {fp}"),),
            (show(x),),
        ),
    )
    error = Equation(
        "E",
        (
            (r"p\,\mathrm{FNR}\,c_{FN}", r"+\,(1 - p)\,\mathrm{FPR}\,c_{FP}"),
            (rf"{p}\cdot {fnr}\cdot {fn}", rf"+\,{q}\cdot {fpr}\cdot {fp}"),
            (bold(moment.show(_cost_sensitive_error(moment))),),
        ),
    )
    normalised = Equation(
        r"\mathrm{cost}",
        (
            (r"\mathrm{FNR}\,P(+)", r"+\,\mathrm{FPR}\,(1 - P(+))"),
            (rf"{fnr}\cdot {show(x)}", rf"+\,{fpr}\cdot {show(1 - x)}"),
            (moment.show(curve.costs(x)[point]),),
        ),
    )
    matrix = two_by_two("cost matrix", tr("Cost matrix"), ("0", fn, fp, "0"))
    tied = int((curve.costs(x) <= curve.costs(x)[point] + 1e-10).sum())
    narration = sentences(
        tr("The costs and the share of positives, p, fold into one number: the probability cost."),
        tr(
            "ROC points of equal cost lie on a line. Slide it towards the top left, and the last "
            "point that it touches is the cheapest."
        ),
    )
    title = (
        tr("The cheapest threshold is {score}", score=moment.show_score(point))
        if point
        else tr("It is cheapest to call nothing positive")
    )
    return replace(
        step_at(moment, title, narration),
        working=(
            matrix,
            Formula(tr("Probability cost"), (share,)),
            Formula(tr("Cost-sensitive error there (FNR = 1 − TPR)"), (error,), True),
            Formula(tr("Normalised, as on the cost plot"), (normalised,)),
        ),
        asides=(tr("{n} thresholds tie, and the highest is taken.", n=tied),) if tied > 1 else (),
    )


def envelope_step(moment: Moment) -> Step:
    curve = moment.curve
    sides = (
        (_TRAPEZOIDS,),
        _area_terms(moment, *curve.envelope),
        (bold(moment.show(curve.expected_cost)),),
    )
    narration = sentences(
        tr(
            "Each ROC point is a line on the cost plot, from (0, FPR) to (1, FNR). At any "
            "probability cost we would take the lowest line, so the cost curve is their lower "
            "envelope. Only the hull's corners reach it."
        ),
        tr(
            "The area under it is the expected cost if every probability cost is equally likely. "
            "Without looking at the scores, the best that can be done is 0.25."
        ),
    )
    return replace(
        step_at(moment, tr("The cost curve"), narration),
        working=(Formula(tr("Expected cost"), (Equation(r"\mathrm{area}", sides),), True),),
    )


def _summary(moment: Moment) -> TableFigure:
    def row(each: Scoring) -> TableRow:
        c = each.curve
        return TableRow(
            (
                each.title,
                *map(moment.show, (c.auc, c.average_precision, c.break_even, c.expected_cost)),
            ),
            each is moment.scoring,
        )

    return TableFigure(
        key="summary",
        title=tr("In sum"),
        headers=("", "AUC", "AP", "BEP", tr("cost")),
        rows=tuple(map(row, moment.model.scorings)),
        align="lrrrr",
    )


def _relation(first: Scoring, second: Scoring) -> Text:
    ahead, behind = leads(first.curve, second.curve)
    if ahead and behind:
        return tr(
            "The ROC curves of {first} and {second} cross.", first=first.title, second=second.title
        )
    if not (ahead or behind):
        return tr(
            "The ROC curves of {first} and {second} are the same.",
            first=first.title,
            second=second.title,
        )
    outer, inner = (first, second) if ahead else (second, first)
    return tr(
        "The ROC curve of {outer} encloses that of {inner}.", outer=outer.title, inner=inner.title
    )


def compare_step(moment: Moment) -> Step:
    narration = tr(
        "If one ROC curve encloses another, it is at least as good whatever the costs. If they "
        "cross, each is ahead somewhere, and the larger AUC need not be the better for you. The "
        "cost plot shows where each is cheaper."
    )
    relations = tuple(_relation(*pair) for pair in combinations(moment.model.scorings, 2))
    return replace(
        step_at(moment, tr("Which learner is better?"), narration),
        working=(_summary(moment),),
        asides=relations,
    )


def classes_step(moment: Moment) -> Step:
    each, show = moment.scoring.each_class, moment.show
    assert each is not None
    rows = [
        TableRow((moment.names.swatch(k), *map(show, values)))
        for k, values in enumerate(each.table)
    ]
    rows += [
        TableRow((name, *map(show, values)), True)
        for name, values in ((tr("macro"), each.macro), (tr("micro"), each.micro))
    ]
    table = TableFigure(
        key="classes",
        title=tr("Each class against the rest"),
        headers=("", "P", "R", "F1", "AUC"),
        rows=tuple(rows),
        align="lrrrr",
    )
    terms = list(added([show(value) for value in each.table[:, 0]]))
    terms[0] = fraction("1", str(len(each.curves))) + rf"\,({terms[0]}"
    terms[-1] += ")"
    tp, fp = sum(c.tp for c in each.confusions), sum(c.fp for c in each.confusions)
    equations = (
        Equation(
            "P",
            ((fraction("1", "K") + r"\,\sum_k\,P_k",), tuple(terms), (bold(show(each.macro[0])),)),
            tr("macro"),
        ),
        Equation(
            "P",
            (
                (fraction(r"\sum\,TP", r"\sum\,TP + \sum\,FP"),),
                (fraction(str(tp), f"{tp} + {fp}"),),
                (bold(show(each.micro[0])),),
            ),
            tr("micro"),
        ),
    )
    p, r = each.macro[:2]
    narration = tr(
        "Take each class in turn as the positive one, and class each row by its highest score. "
        "The macro average treats every class alike. The micro average pools the counts first, so "
        "large classes weigh more."
    )
    asides = [
        tr(
            "Macro F1 here is the mean of the F1s, as in scikit-learn. Zhou takes the F1 of macro "
            "P and macro R, which is {value}.",
            value=show(2 * p * r / (p + r) if p + r else 0),
        )
    ]
    if any(c.precision is None for c in each.confusions):
        asides.append(tr("A class that is never predicted has no precision, and counts as 0."))
    return replace(
        step_at(moment, tr("More than two classes"), narration),
        working=(table, Formula(tr("The two averages of precision"), equations, True)),
        asides=tuple(asides),
    )


def done_step(moment: Moment) -> Step:
    narration = sentences(
        tr(
            "All three plots come from one ranking. ROC ignores how common the positives are, so "
            "it compares rankings across settings. P-R shows what a rare class does to the alarms "
            "that you would act on. The cost curve shows what to choose once the costs are known."
        ),
        tr("Lower is better for cost, and higher for the others."),
    )
    return replace(
        step_at(moment, tr("Three views of one ranking"), narration),
        working=(_summary(moment),),
        asides=moment.model.notes[1:],
    )


def result(moment: Moment) -> dict[str, Any]:
    model, c, levels = moment.model, moment.confusion, moment.model.target.levels

    def described(each: Scoring) -> dict[str, Any]:
        curve = each.curve
        thresholds, precisions = (
            [None, *curve.thresholds.tolist()],
            [None, *curve.precision[1:].tolist()],
        )
        points = zip(thresholds, curve.fpr.tolist(), curve.tpr.tolist(), precisions, strict=True)
        found = {
            "name": each.name,
            "auc": curve.auc,
            "average_precision": curve.average_precision,
            "break_even": curve.break_even,
            "expected_cost": curve.expected_cost,
            "points": [
                {"threshold": t, "fpr": x, "tpr": y, "recall": y, "precision": p}
                for t, x, y, p in points
            ],
            "hull": curve.hull.tolist(),
            "envelope": np.column_stack(curve.envelope).tolist(),
        }
        if averages := each.each_class:
            names = ("precision", "recall", "f1", "auc")
            rows = (dict(zip(names, row, strict=True)) for row in averages.table.tolist())
            found["classes"] = dict(zip(levels, rows, strict=True))
            found["macro"] = dict(zip(names, averages.macro.tolist(), strict=True))
            found["micro"] = dict(zip(names, averages.micro.tolist(), strict=True))
        return found

    def threshold(point: int) -> float | None:
        return float(moment.stops[point]) if point else None

    cheapest = replace(moment, position=replace(moment.position, stage="cost"))
    return {
        "positive": levels[model.positive],
        **described(moment.scoring),
        "others": [described(each) for each in model.scorings if each is not moment.scoring],
        "at_threshold": {
            "threshold": threshold(moment.point),
            **vars(c),
            "accuracy": c.accuracy,
            "precision": c.precision,
            "recall": c.recall,
            "f1": c.f(),
            "f_beta": c.f(moment.settings.beta),
        },
        "cheapest": {
            "probability_cost": moment.probability_cost,
            "threshold": threshold(cheapest.point),
            "cost_sensitive_error": _cost_sensitive_error(cheapest),
        },
    }
