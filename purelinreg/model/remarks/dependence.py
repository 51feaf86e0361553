"""An aliased column in terms of the others, in words."""

from ...engine.block import CONSTANT
from ...render.equations import linear_sum
from ...render.text import number
from ..fitted import Fitted


def dependence(fitted: Fitted, name: str) -> str:
    """Such as "total = a + b"."""
    design = fitted.design
    alias = fitted.fit.aliases[design.slots[design.names.index(name)]]
    absorbed = " and ".join(design.absorbed)
    if not fitted.sums.product(alias.slot, alias.slot) or not (alias.needed or absorbed):
        return name + " is always zero"
    if not alias.needed:
        return f"{name} does not vary apart from the effects of {absorbed}"
    names = dict(zip(design.slots, design.names))
    names[CONSTANT] = ""
    terms = [(number(alias.coefficient(slot).near(), 6), names[slot]) for slot in alias.needed]
    if alias.needed == [CONSTANT]:
        return f"{name} is constant at {linear_sum(terms)}, like the Intercept"
    return f"{name} = {linear_sum(terms)}" + (absorbed and f", but for the effects of {absorbed}")
