"""The geometry of least squares: y, the plane of the columns, and the perpendicular."""

import math

from ..model.figures import inside
from ..model.model import Model
from ..render.svg import COLOURS, INK, WIDTH, Picture, shortened, stroke, text
from ..render.text import listing, number


def draw_perpendicular(model: Model) -> Picture:
    """The angle is the true one, cos θ = √R², unless it is too small or too steep to draw."""
    true = math.acos(math.sqrt(min(model.r_squared, 1))) if model.r_squared >= 0 else 0.0
    angle = min(max(true, 0.2), 1.2)
    length = min(250, 150 / math.sin(angle))
    left, floor = 85, 205
    foot, top = left + length * math.cos(angle), floor - length * math.sin(angle)
    centred = " − mean" * inside(model).fit.has_constant
    squares = (
        model.total_sum_of_squares,
        model.explained_sum_of_squares,
        model.residual_sum_of_squares,
    )
    columns = listing([name for name in model.names if name not in model.aliased], 3)
    parts = [
        text(WIDTH / 2, 21, "The fit is the foot of the perpendicular", 'font-weight="bold"'),
        (
            f'<path d="M12 262L72 165H428L368 262Z" fill="{COLOURS[5]}" fill-opacity="0.2"'
            f' stroke="{COLOURS[5]}"/>'
        ),
        text(195, 252, shortened(f"the plane of {columns}", 330)),
        f'<path d="M{left} {floor}L{foot:.1f} {top:.1f}" {stroke(INK)}/>',
        f'<path d="M{left} {floor}H{foot:.1f}" {stroke(COLOURS[0])}/>',
        f'<path d="M{foot:.1f} {floor}V{top:.1f}" {stroke(COLOURS[1])}/>',
        f'<path d="M{foot - 10:.1f} {floor}v-10h10" fill="none" stroke="{INK}"/>',
        f'<circle cx="{foot:.1f}" cy="{top:.1f}" r="4"/><circle cx="{left}" cy="{floor}" r="3"/>',
        text(foot, top - 10, "y"),
        text(left, floor + 19, "mean" if centred else "0"),
        text(foot, floor + 19, "fitted", f'fill="{COLOURS[0]}"'),
        text(
            foot + 8,
            (top + floor) / 2 + 12 * (angle < 0.4),
            "residual",
            f'fill="{COLOURS[1]}"',
            "start",
        ),
        text(WIDTH / 2, 287, f"|y{centred}|² = |fitted{centred}|² + |residual|²"),
        text(WIDTH / 2, 306, "{} = {} + {}".format(*map(number, squares))),
        text(
            WIDTH / 2,
            325,
            f"θ = {math.degrees(true):.3g}°{' (not to scale)' * (angle != true)}, and R² = cos²θ",
        ),
        text(left + 30 + 45 * (angle < 0.45), floor - 3, "θ"),
    ]
    return Picture("y, the plane of the columns, and the perpendicular", parts, (WIDTH, 338))
