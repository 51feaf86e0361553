"""Files as people save them give the clean file's answer, or a message that names the cause."""

import gzip
import io
import tempfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STALLS, VISITORS, bits, column, said, table

from purelinreg import DataError, FormulaError, PurelinregError, fit, fit_formula, read_csv

PAIRS = list(zip(VISITORS, STALLS))
EXPECTED = bits(fit(VISITORS, STALLS, names=["x"]))


def saved(header, line, footer=""):
    return header + "".join(line.format(*pair) for pair in PAIRS) + footer


@pytest.mark.parametrize(
    "text",
    [
        saved("x,y\r\n", "{}, {}\r\n"),
        saved("x;y\r", "{};{}\r"),
        saved("\ufeffx\ty\n", "{}\t{}\n", "\n\n"),
        saved("x|y\n", "{}|{}\n").rstrip(),
        saved("   x    y\n", "{:4}{:5}\n"),
        saved("x y\n", "{} {}\n"),
        saved("x   y   full name\n", "{}   {}   A B\n"),
        saved("sep=;\nx;y\n", "{};{}\n"),
        saved('"x" , "y"\n', ' "{}" ,"{}" \n'),
        saved("\n\nx,y\n,\n", "{},{}\n \n", " , \n"),
        saved("x,y,,\n", "{},{},,\n", ",,,\n"),
        saved("x,y\n", "{},{},\n"),
        saved("x,y,\n", "{},{}\n"),
        saved(",x,y\n", "9,{},{}\n"),
        saved("Festival stalls\nx,y\n", "{},{}\n"),
        saved("Festival stalls,\n,\nx,y\n", "{},{}\n"),
        saved("Stalls, by visitors\n\nx,y\n", "{},{}\n"),
        saved("Report, final, 2024\nx;y\n", "{},0;{},0\n"),
        saved("# made by a logger, v2\nx,y\n", "{},{}\n"),
        saved("Exported:,2024-01-31\nRows:,6\nx,y\n", "{},{}\n"),
        saved("Source,Till\nRows,6\n\nx,y\n", "{},{}\n"),
        saved("Report,Stalls,\nDate,2024-01-31,\nRows,6,\nname,x,y\n", "a,{},{}\n"),
        saved("X,Ｙ\n", "{},{}\n"),
        saved("x,y,note\n", '{},{},"a, ""b""\nc"\n'),
        saved("x,y,note\n", "{},{},NA\n"),
        saved("x,y,note\n", "{},{},a\0b\n"),
        saved("x,y,tags\n", "{},{},a;1\n"),
        saved("x,y,ids\n", "{},{},7|8\n"),
        saved("x     y\n", "{},0   {},0\n"),
        saved("x,\ty\n", "{},\t{}\n"),
        saved("x,y\n\nNA,NA\n", "{},{}\n"),
        saved("Exported by,Till 4\nDate,2024-01-01\nx,y\n", "{},{}\n"),
        saved("Preamble\n" * 120 + "x,y\n", "{},{}\n"),
        saved("x,y,tags\n", "{},{},a;b\n"),
        saved("x,y,2024\n", "{},{},7\n"),
        saved("x,y\n", "+{}.000,{}00e-2\n"),
        saved("x;y\n", "{},00 €;${}\n"),
        saved("x,y\n", "{}00%,{}\n").translate({ord("0") + i: ord("０") + i for i in range(10)}),
    ],
)
def test_the_same_table_saved_another_way(text, tmp_path):
    path = tmp_path / "data.csv"
    path.write_bytes(text.encode())
    assert bits(fit_formula("y ~ x", path)) == EXPECTED


def test_compressed_files_standard_input_and_other_encodings(tmp_path, monkeypatch):
    text = saved("x,y,気温\n", "{},{},1\n")
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(text.encode()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for source in (tmp_path / "a.csv.gz", "-"):
        assert bits(fit_formula("y ~ x", source)) == EXPECTED
    for encoding in ("cp932", "utf-16", "utf-16-le"):
        (tmp_path / "b.csv").write_bytes(text.encode(encoding))
        assert read_csv(tmp_path / "b.csv", encoding=encoding).names == ["x", "y", "気温"]
        with pytest.raises(DataError, match=r"--encoding.*cp932, cp1252 or utf-16"):
            read_csv(tmp_path / "b.csv")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"PK", "save it as CSV"),
        ("a.csv", b"PK\3\4\0\0", "save it as CSV"),
        ("a.csv.gz", gzip.compress(b"x\n1\n")[:-9], "cannot read"),
        ("a.csv", b" \n", "is empty"),
        ("a.csv", None, "No such file"),
    ],
)
def test_files_that_are_no_table(name, content, message, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(DataError, match=message):
        read_csv(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (saved("", "{},{}\n"), "line 1: expected a header"),
        (saved("x,y,x\n", "{},{},1\n"), "line 1: columns 1 and 3 are both named 'x'"),
        (saved("x,y\nm,kg\n", "{},{}\n"), "line 2, column y: 'kg' .* units"),
        (saved("x,y\n", "{},{}\n", "7,#DIV/0!\n"), "line 8, column y: '#DIV/0!' is a spreadsheet"),
        (saved("x,y\n", "{},{}\n", "7,inf\n"), "line 8, column y: 'inf' is not a finite"),
        (saved("x,y\n", "{},{}\n", "7,1_000\n"), "line 8, column y"),
        (saved("x,y\n", "{},{}\n", "7,10²\n"), "line 8, column y"),
        (saved("x,y\n", "{},{}\n", "7,1e999999999\n"), "line 8, column y: .* limited to 1000"),
        (saved("x,y\n", "{},{}\n", "7," + "1" * 5000), "line 8, column y: .* limited to 1000"),
        (saved("x,y\n", "{},{}\n", "Total,20\n"), "line 8, column x: .* totals"),
        (saved("x,y\n", "{},{}\n", "86,20\n"), "line 8: this is a row of totals"),
        (saved("x,y,name\n", "{},{},a\n", "14,3,Total:\n"), "line 8, column name: .* totals"),
        (saved("x,y,name\n", "{},{},a\n", "14.33,3.33,Average\n"), "line 8, column name"),
        (saved('x,y\n"3,4\n', "{},{}\n"), "line 2: a quote .* not closed"),
        (saved("x,y\n1,2,5\n3\n", "{},{}\n"), "line 2 has 3 cells, but the header on line 1 has 2"),
        (saved("x,y\n", "{},{}\n", "Source: till\n"), "line 8 has 1 cell.*column y"),
        (saved("x,y\n", "{},5,{}\n"), "line 2 has 3 cells.*needs quotes"),
        (saved("x;y\n", "{},234;{}\n"), "line 2, column x: .* --decimal"),
        (saved("x;y\n", "{},5;{}\n", "1.5;1\n"), "line 8, column x: .* decimal mark"),
        (saved("x,y\n", "{}%,{}\n", "5,1\n"), "line 8, column x: .* unit"),
        (saved("x,y\n", "${},{}\n", "€5,1\n"), "line 8, column x: .* unit"),
        (saved("x,y\n", "01/0{1}/2024,{0}\n"), "line 2, column x: .* --date-order"),
        (saved("x,y\n", "24/0{1}/28,{0}\n"), "--date-order year"),
        (
            saved("x,y\n", "2024-01-0{1},{0}\n", "2024-02-30,1\n"),
            "line 8, column x: .* not a valid",
        ),
        (saved("x,y\n", "2024-01-01T0{1}:00Z,{0}\n", "2024-01-01T09:00,1\n"), "line 8.*time zone"),
        (
            "x,y\n" + "".join(f"{i} kg,{i % 3}\n" for i in range(20)),
            r"line 2, column x: '0 kg'.*C\(x\)",
        ),
        ("x,y\n", "no rows"),
        (
            saved("x,y,g\n", "{},{},a\n", "86,20,Total\n,,Source: till\n"),
            "line 8, column g: .* totals",
        ),
        (saved("x,y,g\n86,20,Total sales\n", "{},{},a\n"), "line 2, column g: .* totals"),
        (
            "x,y,g\n1,2,a\n2,5,a\n3,7,Subtotal\n4,1,b\n5,3,b\n9,4,Subtotal\n1,1,c\n",
            "line 4, column g",
        ),
        (saved("x,y\n", "{} kg,{}\n"), "line 2, column x: '1 kg'"),
        (saved("x,y\n", "Mon Jan 1 10:{:02} 2024,{}\n"), "line 2, column x"),
        ("x,y\n1.5,1\n2.5,2\n" + "-,3\n" * 5, "line 4, column x: '-' .*--missing"),
        ("x,y\na,1\n#REF!,2\nb,3\n", "line 3, column x: '#REF!'"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(DataError, match=message):
        fit_formula("y ~ x", table(text))


def test_line_numbers_count_blank_lines_and_quoted_breaks_across_pieces():
    text = "x,y,note\n" + "1,2,\n" * 1022 + '\n2,3,"a\nb\nc"\n' + "3,1,\n" * 2000 + "4,,\n5,?,\n"
    with pytest.raises(DataError, match="line 3029, column y"):
        fit_formula("y ~ x", table(text))
    assert "y is missing: lines 3028 and 3029" in said(
        fit_formula("y ~ x", table(text, missing=["?"]))
    )


def test_what_the_reader_decides_is_noted():
    text = "Sales\n,x,g,y\n0,5%,Red,1\n1,7%,red,2\n2,8%,Blue,4\n3,1%,Blue,3\n4,2%,Red,3\n"
    notes = said(fit_formula("y ~ .", table(text)))
    for words in (
        "skipped line 1",
        "leaves out column 1",
        "x is in percent",
        "'Red' and 'red' differ only",
        "g is not numeric",
    ):
        assert words in notes


def test_what_only_resembles_a_fault_is_read():
    assert fit_formula("y ~ x", table("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n")).coefficients == [0, 2]
    assert (
        len(fit_formula("y ~ x", table("x,y\n" + "5mg,1\n10mg,2\n20mg,4\n40mg,5\n" * 2)).names) == 4
    )
    assert len(fit_formula("y ~ x", table("x,y\ntotal,1\npartial,2\ntotal,4\n")).names) == 2


def test_options_override_the_layout():
    assert table("2019,2020\n1,2\n", skip=0)["2020"] == [2]
    assert table("a,b\nx:y\n1:2\n", skip=1, separator=":")["y"] == [2]
    assert table("x\n1,5\n2,25\n")["x"] == [Decimal("1.5"), Decimal("2.25")]
    assert table("unit price\n1\n2\n").names == ["unit price"]
    for options in (
        {"separator": "ab"},
        {"decimal": "x"},
        {"encoding": "zip"},
        {"date_order": "x"},
        {"skip": -1},
    ):
        with pytest.raises(PurelinregError):
            table("x\n1\n", **options)


def test_names_match_in_any_case_or_normal_form_unless_that_is_ambiguous():
    assert table("cafe\u0301,Ab,aB\n1,2,3\n")["CAFÉ"] == [1]
    assert table("Ab,aB\n2,3\n")["aB"] == [3]
    with pytest.raises(FormulaError, match="could mean 'Ab' or 'aB'"):
        fit_formula("ab ~ 1", table("Ab,aB\n2,3\n"))


CELLS = [
    "1",
    "2.5",
    "1,234",
    "-3e2",
    "",
    " ",
    "NA",
    "a",
    '"',
    '""',
    "x",
    "y",
    "5%",
    "2024-01-31",
    "1/2/2024",
    "Total",
    "１",
    "sep=;",
    "\0",
]


@given(
    st.lists(st.sampled_from(CELLS) | st.sampled_from(",,,;\t \n\n\r") | st.text(max_size=2)),
    st.sampled_from(["", "x,y\n", "x;y\n"]),
)
def test_the_reader_raises_nothing_but_its_own_errors(pieces, header):
    try:
        assert str(fit_formula("y ~ .", table(header + "".join(pieces))).summary())
    except PurelinregError as error:
        assert str(error)


def test_stray_quotes_that_swallow_rows_are_noted():
    text = 'n,x,y\nOslo,1,2\n",2,5\n",3,5\nRome,4,9\nBern,7,7\n'
    assert "runs from line 3 to line 4" in said(fit_formula("y ~ x", table(text)))


def test_levels_stay_as_they_are_written():
    model = fit_formula("y ~ C(v)", table("v,y\n1.1,1\n1.10,2\n2.0,3\n1.1,4\n"))
    assert model.names[1:] == ["v[1.10]", "v[2.0]"]
    assert "'1.1' and '1.10' differ only" in said(model)
    assert list(model.predict([2])) == [3]
    assert list(fit_formula("y ~ on", table("on,y\nTRUE,1\nFALSE,2\n")).predict([True])) == [1]
    assert column("2009-10", "2010-11") == ["2009-10", "2010-11"]


def test_new_rows_are_read_as_the_fitted_ones_were():
    def predicted(fitted, new):
        return fit_formula("y ~ x", table("x;y\n" + fitted)).predict(table(f"x;z\n{new};1\n"))

    assert list(predicted("1.000,5;1\n2.000,5;2\n", "2.500")) == [2.4995]
    assert list(predicted("31/01/2024;1\n02/02/2024;3\n", "01/02/2024")) == [2]
    assert "0.5 is 50%" in said(predicted("1%;1\n2%;2\n", "5"))
    for fitted, new in (
        ("$1;1\n$2;2\n", "€1"),
        ("2024-01-01;1\n2024-01-02;2\n", "12:00"),
        ("1;1\n2;2\n", "2024-01-01"),
    ):
        with pytest.raises(DataError, match="but the fitted data held"):
            predicted(fitted, new)


def test_open_files_of_any_kind(tmp_path):
    with tempfile.SpooledTemporaryFile(mode="w+") as file:
        file.write(saved("x,y\n", "{},{}\n"))
        file.seek(0)
        assert bits(fit_formula("y ~ x", file)) == EXPECTED
    (tmp_path / "a.csv").write_bytes("é\n1\n".encode("cp1252"))
    with (
        open(tmp_path / "a.csv", encoding="utf-8") as file,
        pytest.raises(DataError, match="--encoding"),
    ):
        read_csv(file)


def test_an_unknown_column_says_which_line_was_taken_for_the_header():
    with pytest.raises(FormulaError, match="--names x,y --lines 4-"):
        fit_formula("y ~ x", table(saved("x,y\n\nkg,cm\n", "{},{}\n")))
