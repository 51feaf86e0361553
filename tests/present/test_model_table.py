"""Models side by side."""

import pytest

import purelinreg as p

DATA = {"x": [1, 2, 3, 4, 5], "y": [8, 17, 21, 35, 39]}
LEVEL, LINE = p.fit_formula("y ~ 1", DATA, robust="HC1"), p.fit_formula("y ~ x", DATA)


def test_each_error_stands_beneath_its_coefficient():
    # The mean is 24, with variance 660/4/5. The line has s² = 20/3 and Sxx = 10.
    assert p.model_table({"level": LEVEL, "line": LINE}).markdown().split("\n")[:11] == [
        "|  | level | line |",
        "| :-- | --: | --: |",
        "| Response | y | y |",
        "| Intercept | 24 | 0 |",
        "|  | (5.745) | (2.708) |",
        "| x |  | 8 |",
        "|  |  | (0.8165) |",
        "| Observations | 5 | 5 |",
        "| R-squared | 0 | 0.9697 |",
        "| Adjusted R-squared | 0 | 0.9596 |",
        "| Standard errors | HC1 | classical |",
    ]


def test_aliases_and_lost_rows_are_noted():
    model = p.fit_formula("y ~ x + I(2 * x)", DATA | {"y": [None, 17, 21, 35, 39]})
    text = str(p.model_table([LINE, model]))
    assert all(words in text for words in ("  aliased", "(2): Left out 1 row", "(2): I(2 * x) is"))


@pytest.mark.parametrize(
    "arguments", [[None], [[]], ["y ~ x"], [[LINE, 3]], [[LINE], "a"], [[LINE], ["a", "b"]]]
)
def test_refusals(arguments):
    with pytest.raises(p.PurelinregError, match="must be"):
        p.model_table(*arguments)
