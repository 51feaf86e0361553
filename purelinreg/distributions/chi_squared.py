"""The chi-squared distribution: a sum of df squared standard normals.

χ²/df is F with a denominator that is known exactly, so χ² = df × F(df, ∞), and the incomplete
beta function becomes the incomplete gamma function.
"""

from ..arithmetic.runtime import INFINITY
from ..errors import PurelinregError
from ..hints import Number
from .arguments import to_df
from .fisher_f import FisherF


class ChiSquared(FisherF):
    """χ² with `df` degrees of freedom.

    >>> round(ChiSquared(2).sf(2), 6)  # 1/e
    0.367879
    >>> round(ChiSquared(1).isf(0.05), 4)
    3.8415
    """

    def __init__(self, df: Number) -> None:
        self.df = self._scale = to_df(df)
        if self.df == INFINITY:
            raise PurelinregError("the degrees of freedom of chi-squared must be finite")
        super().__init__(self.df, INFINITY)

    def __repr__(self) -> str:
        return f"ChiSquared({self.df})"
