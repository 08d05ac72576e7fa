"""What the plots of several lessons share."""

import numpy as np

from ..algorithms.samples import LabelledData
from ..content.figures import Axis, Points
from ..data.dataset import Floats, Ints
from ..messages import Text, tr

_MOST_POINTS = 1_500


def thinned(count: int) -> Ints:
    return np.unique(np.linspace(0, count - 1, min(count, _MOST_POINTS)).astype(np.intp))


def thinning_caption(count: int) -> Text:
    if count <= _MOST_POINTS:
        return ""
    return tr("Shows {n} of {total} rows; the numbers use all", n=_MOST_POINTS, total=count)


def axis_around(label: Text, values: Floats, spare: float = 0.06) -> Axis:
    low, high = (float(values[0]), float(values[-1])) if len(values) else (0.0, 1.0)
    margin = max(spare * high - spare * low, 1e-9 * abs(high)) or 1.0
    return Axis(label, low - margin, high + margin)


def class_points(
    data: LabelledData, rows: Ints, x: Floats, y: Floats, size: int | Ints
) -> list[Points]:
    """Rows that can be picked, each in its class's colour and shape."""
    sizes, marks = np.broadcast_to(size, len(rows)), list[Points]()
    for label in range(data.class_count):
        chosen = (data.labels[rows] == label) & ~(np.isnan(x) | np.isnan(y))
        marks.append(
            Points(f"class {label}", x[chosen], y[chosen], label, sizes[chosen], rows=rows[chosen])
        )
    return marks
