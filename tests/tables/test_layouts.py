"""Row names, --names and --lines, what programs write unasked, and the reader's limits."""

import csv
import gzip
import io
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, kinds, said, table

import purelinreg as p
from purelinreg.tables.reader import read_cells


def column(*cells, **options):
    return table("v\tw\n" + "".join(f"{cell}\t1\n" for cell in cells), **options)["v"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1,2\n3,5\n", {"names": "x,y"}),
        ("a,b\n1,2\n3,5\n", {"names": ["x", "y"]}),
        ("Title\n\na;b\nm;kg\n1;2\n3;5\n", {"names": "x,y"}),
        ('"a" "b"\n"1" 1 2\n"2" 3 5\n', {"names": "x,y"}),
        ('9,9\n1,2\n"junk\n3,5\n7,7\n', {"names": "x,y", "lines": "2,4"}),
        ("x,y\n9,9\n1,2\n3,5\nend\n", {"lines": "3-4"}),
        ("x,y\n" + "9,9\n" * 900 + "1,2\n3,5\n", {"lines": "902-"}),
        ("y,x\n" + "9,9\n" * 900 + "\nx,y\n1,2\n3,5\n", {"lines": "904-"}),
        ("a,b\nx,y\nm,kg\n1,2\n3,5\n", {"skip": 1, "lines": "4-"}),
        ("# x y\n1 2\n3 5\n", {}),
        ("# made by hand\n# x,y\n1,2\n3,5\n", {}),
        ("# a b\n# x y\n1 2\n3 5\n", {}),
        ("#x\ty\n1\t2\n3\t5\n", {}),
        ("```csv\nx,y\n1,2\n3,5\n```\n", {}),
        ("Here it is:\n\n```\nx y\n1 2\n3 5\n```", {}),
    ],
)
def test_the_same_two_rows(text, options):
    found = table(text, **options)
    assert (found["x"], found["y"]) == ([1, 3], [2, 5])


def test_a_heading_keeps_a_hash_that_belongs_to_it():
    assert table("#,x\n1,2\n").names == ["#", "x"]
    assert table("# of cars,x\n1,2\n").names == ["# of cars", "x"]


@pytest.mark.parametrize(
    "text",
    [
        '"x" "y"\n"pilot" 1 2\n"minister" 3 NA\n"a \\"b\\"" 4 4\n',
        '"","x","y"\n"pilot",1,2\n"minister",3,NA\n"a ""b""",4,4\n',
        ',x,y\npilot,1,2\nminister,3,\na "b",4,4\n',
        'x\ty\npilot\t1\t2\nminister\t3\tNA\na "b"\t4\t4\n',
    ],
)
def test_rows_go_by_their_names(text):
    assert dict(table(text).row_names) == {2: "pilot", 3: "minister", 4: 'a "b"'}
    for fit in (p.fit_formula, p.fit_files):
        assert "y is missing: row minister." in said(fit("y ~ x", io.StringIO(text)))
    assert p.influence(p.fit_formula("y ~ 1", table(text))).rows == ["pilot", 'a "b"']
    assert list(p.describe(table(text)).to_dict()["columns"]) == ["x", "y"]


def test_what_only_resembles_row_names():
    assert table(",x\na,1\na,2\n").row_names is None
    assert table("x\n1 234\n2 345\n")["x"] == [1234, 2345]
    for text in ("t y\n2024-01-01 10:00 5\n2024-01-02 11:00 6\n", "x;y\n1.5;2;3\n2.5;3;4\n"):
        with pytest.raises(p.DataError, match="has 3 cells"):
            table(text)


@pytest.mark.parametrize(
    "text",
    [
        '"V1" "V2"\n"1" 5 6\n"2" 7 8\n',
        '"","a","b"\n"r, s",5,6\n"t",7,8\n',
        ",0,1\n0,5,6\n1,7,8\n",
        "a\tb\nr\t5\t6\ns\t7\t8\n",
        "```\n5 6\n7 8\n```\n",
    ],
)
def test_a_matrix_loses_its_row_names(text):
    assert [cells for _, cells in read_cells(io.StringIO(text))] == [["5", "6"], ["7", "8"]]


def test_a_matrix_whose_first_line_is_in_doubt_is_refused():
    for source in (ROOT / "tests/data/files/pandas_matrix.csv", io.StringIO("a b\n1 5 6\n2 7 8\n")):
        with pytest.raises(p.DataError, match="line 1 may"):
            read_cells(source)
    for text in ("0,1\n2,3\n", "0.0,1\n2.5,3.5\n"):
        assert len(read_cells(io.StringIO(text))) == 2


@given(st.lists(st.text('a ",\nN', min_size=1).map(lambda s: f"a{s}a"), min_size=1), st.booleans())
def test_a_quoted_cell_keeps_every_character(cells, is_padded):
    cells, gap = ['12" , wide', *cells], " " * is_padded
    rows = ['{0}"{1}"{0},NA,1\n'.format(gap, cell.replace('"', '""')) for cell in cells]
    assert table('"v","u","w"\n' + "".join(rows), separator=",", skip=0)["v"] == cells


def test_only_where_just_text_is_quoted_do_quotes_mean_something():
    for quoting, levels in ((csv.QUOTE_NONNUMERIC, ["N/A", "a"]), (csv.QUOTE_ALL, [None, "a"])):
        text = io.StringIO()
        csv.writer(text, quoting=quoting).writerows(
            [["g", "n", "y"], ["N/A", "1", 2], ["a", "2", 3]]
        )
        found = table(text.getvalue())
        assert found["g"] == levels
        assert ("quoted_numbers" in kinds(p.describe(found))) == (levels[0] is not None)
    assert table('"g","y"\n"EU",1\nNA,NA\n"NA",2\n')["g"] == ["EU", None, "NA"]


def test_yen_and_triangles():
    cp932 = io.BytesIO('v,w\n"\\1,200",▲100\n\\980,"△1,000"\n'.encode("cp932"))
    found = p.read_csv(cp932, encoding="cp932")
    assert (found["v"], found["w"]) == ([1200, 980], [-100, -1000])


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["19700102", "19700201"], [1, 31]),
        (["1970-Q2", "1970Q1", "Q3 1970", "1970-03"], [90, 0, 181, 59]),
        (["1/13/70", "12/31/69", "1/1/00"], [12, -1, 10957]),
        (["13/01/00", "14/01/00", "02-Jan-70"], [10969, 10970, 1]),
        (["24:00:00", "36:00", "240:00:00"], [1, Fraction(3, 2), 10]),
        (["19700102", "19999999", "20000000"], [19700102, 19999999, 20000000]),
    ],
)
def test_more_dates_and_times(cells, days):
    assert column(*cells) == days


def test_the_century_and_the_clock_are_noted():
    assert "between 1969 and 2068" in said(p.describe(table("d,y\n1/13/24,1\n")))
    assert "0:30 is hours and minutes" in said(p.describe(table("t,y\n0:00,1\n0:30,2\n")))


def test_spellings_of_one_level_are_joined_under_the_commonest():
    assert column("tokyo", "Tokyo", "ＴＯＫＹＯ", "Tokyo") == ["Tokyo"] * 4
    assert column("ｶﾞｽ", "ガス", "ガス", "Ａ", "A") == ["ガス"] * 3 + ["A"] * 2
    for cells in (["AA", "Aa", "aa"], ["Type A", "Type a"], ["m²", "m2"]):
        assert column(*cells) == cells
    model = p.fit_formula("y ~ g", table("g,y\nMale,1\nmale,3\nMale,2\nFemale,7\n"))
    assert list(model.predict({"g": ["MALE"]})) == [2]


@pytest.mark.parametrize(
    ("cells", "is_noted"),
    [
        ([3, 5, -999, 4, ""], True),
        ([0, 5000, -999, 4], True),
        ([1, 2, 99, 5], True),
        ([18, 65, 99, 40], False),
        ([-500, -999, 700], False),
        ([1, 2, 99, 100], False),
    ],
)
def test_a_code_is_noted_only_if_it_stands_apart(cells, is_noted):
    text = "x,y\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells))
    assert ("missing_code" in kinds(p.fit_formula("y ~ x", table(text)))) == is_noted


def test_a_point_is_doubted_only_where_it_could_separate_thousands():
    for cells, is_noted in (("40.5;1", False), ("1.200;0.5", False), ("1.200;1", True)):
        text = "x;y\n" + "7;1\n" * 1500 + cells
        assert ("decimal_point" in kinds(p.describe(table(text)))) == is_noted
    with pytest.raises(p.DataError, match="--decimal point or"):
        table("x;y;z\n1.200;0.5;0,5\n")["x"]


@given(
    st.lists(st.integers(-(10**19), 10**19) | st.integers(-99, 99), min_size=1), st.integers(0, 9)
)
def test_cells_with_the_same_places_keep_their_exact_values(digits, places):
    cells = [f"{Decimal(n).scaleb(-places):f}" for n in digits]
    assert column(*cells) == list(map(Decimal, cells))


@pytest.mark.parametrize(
    ("size", "message"), [(5_000_000, "line of more than 2,000,000"), (200_000, "limit is 100,000")]
)
def test_an_endless_line_is_refused_in_little_memory(size, message, tmp_path, memory_under):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"," * size, 1))
    with memory_under(10e6), pytest.raises(p.DataError, match=message):
        p.read_csv(tmp_path / "a.gz")


def test_a_tables_repr_holds_no_control_character():
    assert repr(table("a\x1b[2J,b\n1,2\n")) == "<Table of 1 row: a\\x1b[2J and b>"


@pytest.mark.parametrize("wrong", [object(), b"x", -1.5j, len])
def test_arguments_of_the_wrong_type_get_our_own_error(wrong):
    def text():
        return io.StringIO("x,y\n1,2\n2,4\n3,5\n")

    calls = [lambda: p.read_csv(wrong), lambda: p.fit_files("y ~ x", wrong)]
    calls += [lambda: p.fit_files(wrong, text()), lambda: p.describe(text(), wrong)]
    calls += [lambda: p.describe(wrong), lambda: p.read_csv(text())[wrong]]
    options = "separator decimal encoding date_order time_order skip names lines exact_levels"
    for name in f"{options} missing executor weights tolerance".split():
        calls.append(lambda name=name: p.fit_files("y ~ x", text(), **{name: wrong}))
    calls.append(lambda: p.fit_files("y ~ x", text(), progress=[wrong]))
    for call in calls:
        with pytest.raises(p.PurelinregError):
            call()


@pytest.mark.parametrize("lines", ["", "0-", "-4", "5-3", "4-,7", "2-5,5", "a", 4])
def test_lines_are_rising_ranges(lines):
    with pytest.raises(p.PurelinregError, match="rising ranges"):
        table("x\n1\n", lines=lines)


def test_new_rows_follow_the_fit_in_spellings_and_in_eight_digits():
    text = "g,y\nMale,1\nmale,3\nMale,1\n"
    assert list(p.fit_formula("y ~ g", table(text, exact_levels=True)).predict(table(text))) == [
        1,
        3,
        1,
    ]
    text = "d,y\n20210331,1\n20210401,2\n"
    as_numbers = p.fit_formula("y ~ d", table(text, date_order="none"))
    assert list(as_numbers.predict(table("d\n20210471\n"))) == [3]
    assert list(as_numbers.predict(table(text))) == [1, 2]
    with pytest.raises(p.DataError, match="held dates"):
        p.fit_formula("y ~ d", table(text)).predict([20210402])
