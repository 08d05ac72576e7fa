"""Which figures a step of the tree lesson shows, and where."""

from ...content.figures import Figure, Pane
from . import j48, summary
from .bars import class_bars, score_bars
from .costs import cost_table
from .moment import Moment
from .outline import Stage
from .plots import plane_plot, threshold_plot
from .prediction import row_form
from .tree_figure import tree_figure


def figures(moment: Moment) -> tuple[Pane, ...]:
    return arranged(moment, tree_figure(moment), supporting_figure(moment))


def arranged(moment: Moment, tree: Figure, support: Figure) -> tuple[Pane, ...]:
    model = moment.model
    if model.has_plane and moment.place.stage not in (Stage.PRUNE, Stage.RULES):
        return (
            Pane(tree, width=0.48),
            Pane(plane_plot(moment), left=0.48, width=0.52, height=0.54),
            Pane(support, left=0.48, top=0.54, width=0.52, height=0.46),
        )
    # The same for every step of the growing, so that the tree holds still.
    needs_room = len(model.features) > 7 or any(c.is_numeric for c in model.features)
    share = 0.56 if needs_room else 0.64
    share = {Stage.RULES: 0.52, Stage.PREDICT: 0.66, Stage.DONE: 0.66}.get(
        moment.place.stage, share
    )
    return Pane(tree, height=share), Pane(support, top=share, height=1 - share)


def supporting_figure(moment: Moment) -> Figure:
    match moment.place.stage:
        case Stage.PRUNE:
            return j48.changes_table(moment)
        case Stage.RULES:
            return summary.rules_table(moment)
        case Stage.PREDICT:
            return row_form(moment)
        case Stage.DONE:
            return cost_table(moment)
        case Stage.CUTS | Stage.TRY if moment.is_numeric:
            return threshold_plot(moment)
        case Stage.START:
            return class_bars(moment)
    return class_bars(moment) if moment.node.scores is None else score_bars(moment)
