"""A row that the user leaves out is not judged."""

import io

import pytest
from support import table

import purelinreg as p

ROWS = "r,x,y,g,w\nA,1,3,a,1\nB,2,5,b,1\nC,3,7,a,1\nD,4,9,b,1\nE,5,11,a,1\nF,6,13,b,1\n"
FITS = [
    lambda text, **options: p.fit_formula("y ~ x", table(text), **options),
    lambda text, **options: p.fit_files("y ~ x", io.StringIO(text), **options),
    lambda text, **options: p.fit_groups("y ~ x", table(text), "g", **options)["a"],
]


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("last", ["Total,21,48,a,0\n", "World,21,48,a,0\n"])
@pytest.mark.parametrize("options", [{"drop": [8]}, {"where": "x < 20"}, {"weights": "w"}])
def test_a_row_of_totals_can_be_left_out(fit, last, options):
    assert fit(ROWS + last, **options).coefficients == [1, 2]


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("last", ["Total,21,48,a,0\n", "World,21,48,a,0\n"])
@pytest.mark.parametrize("options", [{"drop": [2]}, {"where": "x > 1"}])
def test_leaving_out_another_row_does_not_hide_the_totals(fit, last, options):
    with pytest.raises(p.DataError, match=r"line 8.*totals"):
        fit(ROWS + last, **options)


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("cell", ["Total", "#DIV/0!"])
def test_a_dropped_row_may_hold_what_is_no_number(fit, cell):
    text = ROWS + f"G,{cell},48,a,1\n"
    assert fit(text, drop=[8]).coefficients == [1, 2]
    with pytest.raises(p.DataError, match="line 8, column x"):
        fit(text, drop=[2])


@pytest.mark.parametrize("fit", FITS)
def test_a_condition_may_choose_the_totals(fit):
    years = (f"F,{k},{k},a\nM,{k},{3 * k + 1},a\nTotal,{2 * k},{4 * k + 1},a\n" for k in (1, 2, 4))
    assert fit("sex,x,y,g\n" + "".join(years), where="sex == 'Total'").coefficients == [1, 2]
