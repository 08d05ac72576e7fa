import numpy as np
import pytest

from engine.render.mathtext import lay_out, typeset


@pytest.mark.parametrize(
    "latex",
    [
        r"-\dfrac{9}{14}\log_2\dfrac{5}{13}",
        r"\mathbf{0.247}",
        r"x_1^2 + x^3_{45}",
        r"\sum_{k=1}^{25}\binom{25}{13}\,0.35^{12}",
        r"\sqrt{\dfrac{3 \cdot 4}{6 \cdot 5}}",
        r"1.9 \times 10^{-7}",
        r"(\mu_{1} - \mu_0)^2",
    ],
)
def test_a_shared_layout_gives_what_mathtext_itself_gives(latex):
    shared, own = typeset(latex).pieces, lay_out(latex)
    assert [piece.outline.codes.tolist() for piece in shared] == [
        piece.outline.codes.tolist() for piece in own
    ]
    glyphs = [
        (a.x - b.x, a.y - b.y) for a, b in zip(shared, own, strict=True) if a.outline is b.outline
    ]
    assert np.ptp(glyphs, axis=0).max() < 0.08  # of an em
