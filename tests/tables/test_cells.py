"""Numbers, dates and missing cells, as people write them."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import column, said, table

from purelinreg import DataError, fit_formula


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,5", "1.234", "−2"], ["1.5", "1234", "-2"]),
        (["1.5", "1,234", "(12)", "3.25-"], ["1.5", "1234", "-12", "-3.25"]),
        (["1.234", "2.500"], ["1.234", "2.5"]),
        (["0,123", "1,234"], ["0.123", "1.234"]),
        (["1,234,567", "1,234", "12,34,567"], ["1234567", "1234", "1234567"]),
        (["1 234,5", "1\u202f000", "1'000"], ["1234.5", "1000", "1000"]),
        (["12.5%", "0", "-1e1 %"], ["0.125", "0", "-0.1"]),
        (["-$1,000.50", "$-2", "3"], ["-1000.5", "-2", "3"]),
        (["$(20.00)", "$  -", "$   1.50"], ["-20", "0", "1.5"]),
        (["1,5E-3", ",5", "2,"], ["0.0015", "0.5", "2"]),
        (["0.1", "12345678901234567890.123456789"], ["0.1", "12345678901234567890.123456789"]),
        (["1", "1", "1", "1", "0.00000000000000000001"], ["1", "1", "1", "1", "1e-20"]),
    ],
)
def test_number_text_is_read_exactly(cells, values):
    assert column(*cells) == [Decimal(value) for value in values]


@given(
    st.lists(
        st.tuples(
            st.integers(-(10**18), 10**18) | st.integers(-999, 999),
            st.integers(-20, 3),
            st.sampled_from("fe"),
        ),
        min_size=1,
    )
)
def test_every_plain_decimal_keeps_its_exact_value(numbers):
    cells = [format(Decimal(digits).scaleb(exponent), form) for digits, exponent, form in numbers]
    assert column(*cells) == [Decimal(cell) for cell in cells]


def test_the_file_or_an_option_settles_an_ambiguous_mark():
    assert table("a;b\n1.234;2,5\n")["a"] == table("a;b\n1,234;2.5\n")["a"] == [1234]
    assert column("1,234", decimal=",") == column("1.234") == [Decimal("1.234")]
    assert column("1,234", decimal="point") == [1234]
    assert column(*["1.234"] * 3000, "2,5")[0] == column(*["7"] * 3000, "1,234", "0.5")[-2] == 1234
    assert table('q,a\nnone,1.234\n"1,2",2.500\nall,3.125\n')["a"][0] == Decimal("1.234")
    assert "point in 1.234 was read as the decimal" in said(
        fit_formula("b ~ a", table("a;b\n1.234;2\n"))
    )
    assert "such as 1.234 were read as 1234" in said(
        fit_formula("b ~ a", table("a;b\n1.234;2,5\n"))
    )


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["1970-01-02", "1969-12-31"], [1, -1]),
        (["1970/1/2 6:00", "1970/01/01"], [Fraction(5, 4), 0]),
        (
            ["1970-01-01T09:00:00+09:00", "1970-01-01T00:00:00.5Z", "1970-01-01 00:00-0030"],
            [0, Fraction(1, 172800), Fraction(1, 48)],
        ),
        (["02/01/1970", "13/01/1970"], [1, 12]),
        (["02/01/1970", "1/13/1970 12:00 AM", "1/1/1970 6:00 PM"], [31, 12, Fraction(3, 4)]),
        (
            ["3 Feb 1970", "January 5, 1970", "02-Jan-1970", "1970年1月3日", "1970-02"],
            [33, 4, 1, 2, 31],
        ),
        (["06:00", "12:00:00"], [Fraction(1, 4), Fraction(1, 2)]),
    ],
)
def test_dates_are_days_since_1970(cells, days):
    assert column(*cells) == days


def test_the_date_order_is_noted_and_can_come_late_or_from_an_option():
    assert (
        column(*["02/01/1970"] * 3000, "01/13/1970")[0]
        == column("02/01/1970", date_order="month")[0]
        == 31
    )
    model = fit_formula("y ~ d", table("d,y\n13.01.2024,1\n15.01.2024,2\n16.01.2024,4\n"))
    assert "d holds dates, with the day first, and was read as days since 1970" in said(model)
    assert "d = 2025-01-01 is outside" in said(model.predict({"d": ["2025-01-01"]}))


def test_missing_markers():
    assert column("1", "", "NA", "n/a", " NaN ", "null", "#N/A") == [1] + [None] * 6
    assert column("1", "-999", "-999.0", "", missing=[-999]) == [1, None, None, None]
    assert column("1,5", "−999,00", missing=["-999.0"]) == [Decimal("1.5"), None]
    assert column("EU", "NA", "") == ["EU", "NA", None]
    assert (
        column("EU", "NA", missing=["NA"])[1],
        column("Europe", "NA")[1],
        column("M", "NA")[1],
    ) == (None,) * 3
    with pytest.raises(DataError, match="'NA' is not a number"):
        column("1", "2", "NA", missing=["?"])
