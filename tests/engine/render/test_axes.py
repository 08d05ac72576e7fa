import pytest

from engine.content.figures import Axis
from engine.render.axes import draw_axes
from tests.helpers import label_boxes


def test_numbers_stand_at_their_share_of_each_axis():
    axes = draw_axes(Axis("across", 10, 50), Axis("up", -1, 3), 500, 300, "en")
    inside, boxes = (
        axes.inside,
        {label.text: label for label in axes.drawing.items if hasattr(label, "text")},
    )
    assert boxes["20"].x + 6 == pytest.approx(inside.x + inside.width / 4, abs=0.5)
    assert boxes["2"].y == pytest.approx(inside.y + inside.height / 4)
    assert axes.upright_name.text == "up"


def test_every_label_stays_inside_the_view():
    wide = Axis("a name that is far too long for the room that it has", 0, 1_000_000)
    axes = draw_axes(wide, wide, 260, 200, "en")
    boxes = list(label_boxes(axes.drawing))
    assert len(boxes) > 4
    assert all(
        box.x >= 0 and box.right <= 260.01 and box.y >= 0 and box.bottom <= 200 for _, box in boxes
    )
