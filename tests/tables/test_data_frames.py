import math

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

from bayesbook.datasets import load_data
from bayesbook.datasets.published import DATA
from bayesbook.tables import opening, read_table

CLEAN = "run,speed\n1,1.5\n2,-2.25\n3,1300\n"
PUPILS = "name,height\nAda,168\nBob,180\nEve,174\n"
SPEEDS = [1.5, -2.25, 1300]
NAN = math.nan


@pytest.fixture
def read(tmp_path):
    def table(content, *args, **options):
        path = tmp_path / "my données.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, *args, **options)

    return table


@pytest.fixture
def workbook(tmp_path):
    def saved(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return saved


@pytest.mark.parametrize("name", ["golub", "michelson", "tomato", "darwin"])
def test_a_clean_file_is_read_as_pandas_reads_it(name):
    assert_frame_equal(read_table(DATA / f"{name}.csv"), load_data(name), rtol=1e-12, atol=0)


@pytest.mark.parametrize("columns", [None, ["run", "speed"]])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("\n", "\r"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "run;speed\r\n1;1,5\r\n2;−2,25\r\n3;1.300,0\r\n",
        "sep=;\nrun;speed\n1;1,5\n2;-2,25\n3;1\xa0300\n".encode("cp1252"),
        'run,speed\n1,"1,5"\n2,"-2,25"\n3,"1,3E+03"\n',
        'run,speed\n1,+1.5\n2,-225e-2\n3,"1,300.00"\n',
        "Light,,\n,,\n,run,speed\n,1,1.5\n,,\n,2,-2.25\n,3,1300\n,,\n",
        "Speed\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("speed\n", "speed\n-,(km/s)\n").replace("1.5", "１．５"),
        "Light, measured in 1879\n\n" + CLEAN,
        "# made by a logger, version 2\n" + CLEAN,
        CLEAN + "Total,1299.25\n",
        CLEAN.replace(",", " "),
        "Light in 1879\n\n run   speed \n   1    1,5\n   2  -2,25\n   3   1300 \n",
        CLEAN + "Total,1299.25\nMean,433.08\n\nSource: my own notes\n",
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(read, content, columns):
    assert read(content, columns).to_dict("list") == {"run": [1, 2, 3], "speed": SPEEDS}


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("speed\n1,5\n-2,25\n1300\n", SPEEDS),
        ("speed\n1,5\n2,5\n", [1.5, 2.5]),
        ("1.5\n-2.25\n1300\n", SPEEDS),
        ("1,5\n-2,25\n1300\n", SPEEDS),
        ("Light, 1879\n\n SPEED \n1.5\n\n2.5\n\nMeasured on the roof\n", [1.5, 2.5]),
        ("test;speed\na;4,391E-01\nb;2,000E-03\n", [0.4391, 0.002]),
        ('"who" "speed"\n"1" "King, Ada" 2\n"2" "Li, Bo" 4\n', [2, 4]),
        ("state,speed\nSC,1\nSD,2\nTN,3\n", [1, 2, 3]),
        ("name,speed\nMax,1\nMin,2\nAda,3\n", [1, 2, 3]),
        ('"speed"\n"1" 200\n"2" 3.5\n', [200, 3.5]),
        ("speed\n1 300\n950\n870\n", [1300, 950, 870]),
        ("speed\n1.234\n2.345\n", [1.234, 2.345]),
        ("speed\n1,234\n0,345\n", [1.234, 0.345]),
        ("x;speed\n0,5;1,234\n", [1.234]),
        ('x,speed\n0.5,"1,234"\n', [1234]),
        ("speed\n5%\n0\n12.5 %\n", [0.05, 0, 0.125]),
        ("x,speed\n1,NA\n2,\n3,#N/A\n4,-\n5,2\n", [NAN, NAN, NAN, NAN, 2]),
        ("name,speed\nA,1\nB,2\nTotal,3\n", [1, 2]),
        ("name,speed\nA,1\nAnna de Vries,\n", [1, NAN]),
        ("Site,Roof\nYear,1879\n\nrun,speed,note\n1,2,<0.1\n2,3,4\n", [2, 3]),
    ],
)
def test_a_named_column_gives_its_numbers(read, content, values):
    assert read(content, ["speed"])["speed"].tolist() == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_text_keeps_its_accents_and_codes_their_zeros(read, encoding):
    table = read("Größe;code;ok\nSøren;007;TRUE\nNone;12;FALSE\n".encode(encoding))
    expected = {"Größe": ["Søren", "None"], "code": ["007", "12"], "ok": [True, False]}
    assert table.to_dict("list") == expected


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Michał Dąbrowski", "Łukasz Żak", "Małgorzata Wiśniewska"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("cp1253", ["Μαρία Νικολάου", "Νίκος Γεωργίου"]),
        *(("cp1252", [name]) for name in ["Hélène", "Loïc", "Peña", "João", "Åsa", "m³", "£ each"]),
    ],
)
def test_excels_code_pages_are_told_apart(read, encoding, names):
    text = "id,name\n" + "".join(f"{number},{name}\n" for number, name in enumerate(names, 1))
    assert read(text.encode(encoding))["name"].tolist() == names


def test_an_accent_far_down_a_long_file_is_read(read):
    assert read("id,name\n" + "1,Ada\n" * 50_000 + "2,Zoë\n")["name"].iloc[-1] == "Zoë"


def test_encoding_overrules_the_guess_and_a_wrong_one_is_named(read):
    content = "id,name\n1,Hélène\n".encode("mac-roman")
    assert read(content, encoding="mac-roman")["name"].tolist() == ["Hélène"]
    for wrong in ["utf-8", "klingon"]:
        with pytest.raises(ValueError, match=f"not text in '{wrong}'"):
            read(content, encoding=wrong)


@pytest.mark.parametrize("columns", [None, ["pvalue"]])
@pytest.mark.parametrize(
    ("separator", "quote"), [(" ", '"'), (" ", ""), ("\t", '"'), ("\t", ""), (",", '"')]
)
def test_what_r_writes_has_its_row_names_under_no_header(read, columns, separator, quote):
    text = "'baseMean' 'pvalue'\n'g1' 10.5 1e-300\n'g2' 0 NA\n'g3' 3.2 0.04\n"
    table = read(text.replace(" ", separator).replace("'", quote), columns)
    assert table["pvalue"].tolist() == pytest.approx([1e-300, NAN, 0.04], abs=0, nan_ok=True)


@pytest.mark.parametrize("name", ["full name", "body mass"])
def test_spaces_in_one_column_do_not_part_it(read, name):
    assert read(f"{name}\nAda King\nBo Li\n")[name].tolist() == ["Ada King", "Bo Li"]
    assert read(f"{name}\n1 200\n2 350\n", [name])[name].tolist() == [1200, 2350]


@pytest.mark.parametrize(("last_line", "count"), [(4, 3), (5, 4)])
def test_last_line_says_where_the_data_end(read, last_line, count):
    assert len(read(PUPILS + "Max,174\nSD,6\n", last_line=last_line)) == count


def test_columns_come_back_in_the_order_and_spelling_asked_for(read):
    assert list(read(CLEAN, ["SPEED", "Run"])) == ["SPEED", "Run"]


def test_an_unnamed_column_is_kept_and_not_mistaken_for_a_title(read):
    assert read(",x\nA,1.5\nB,2\n").to_dict("list") == {"column 1": ["A", "B"], "x": [1.5, 2]}


@pytest.mark.parametrize(("decimal", "value"), [(".", 1234), (",", 1.234)])
def test_decimal_settles_a_doubt(read, decimal, value):
    assert read("x\n1,234\n", decimal=decimal)["x"].tolist() == [value]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("x\n5\n1,234\n", None, r"line 3, column 'x': '1,234'.*decimal=\".\" for 1234"),
        ("n;x\n1;1.234\n", None, "line 2.*two ways"),
        ("x\n1.5\n1,234\n", None, "line 3.*two ways"),
        ("x\n1.5\n2,5\n", None, "line 3.*'2,5' does not fit"),
        ("p\n0.2\n<0.001\n", ["p"], "line 3.*'<0.001' is a bound"),
        ("x\n1\n2\nabout three or so\n", ["x"], "line 4.*not a number"),
        ("x\n1\n01. Mai\n2\n", ["x"], "line 3.*'01. Mai' is not a number"),
        ("x\nfaulty\n1\n2\n", None, "line 2.*'faulty' is not a number"),
        ("speed in km/s\n#DIV/0!\n1\n2\n", None, "line 2.*is not a number"),
        ("x\n5%\n7\n", None, "line 3.*same unit as '5%'"),
        ("x,x\n1,2\n", ["x"], "line 1: columns 1 and 2 are both"),
        (CLEAN, ["time"], "no column called 'time'. Its columns are 'run', 'speed'"),
        ("a,b\n1,2\n3,4,5\n", None, "line 3 has 3 cells"),
        ('a,b\n1,"2\n3,4\n', None, "line 2: a quotation mark"),
        ("1,5\n2,5\n", None, "line 1 should name the columns.*decimal"),
        ("A,1.5\nB,2.5\n", None, "line 1 should name the columns"),
        ("speed, km/s\n1,5\n2\n", None, "some lines have a comma"),
        ("test,p\nA,0.1\nB,0.2\nTotal,0.04\n", ["p"], "line 4 may be a summary"),
        ("x\n1\n2\n4\n\n9\n", ["x"], "line 6 may be a summary"),
        (PUPILS + "Max,174\n", None, "line 5 may be.*last_line=4.*last_line=5"),
        (PUPILS + "Max,180\n", None, "line 5 may be a summary"),
        (PUPILS + "Mean,522\n", None, "line 5 may be a summary"),
        (PUPILS + "Total,174\n", None, "line 5 may be a summary"),
        (PUPILS + "\nMean,174\nSD,6\nSEM,3.5\n", ["height"], "line 6 may be a summary"),
        (PUPILS + "Mean,174\nCV,0.03\n", ["height"], "line 5 may be a summary"),
        (PUPILS + "S.D.,6\n", ["height"], "line 5 may be a summary"),
        (PUPILS + "Ian,170\n\nŚrednia,173\nOdch.,5\n", ["height"], "line 7 may be a summary"),
        (PUPILS + ",522\n", ["height"], "line 5 may be a summary"),
        (CLEAN + "Średnia,433\n", ["speed"], "line 5 may be a summary"),
        ("k,a,b\nA,1,1\nB,2,2\nTotal,3,9\n", ["a"], "line 4 may be a summary"),
        ("mass\n1 200\n2 350\n", None, "'1 200' could be one number or several"),
        ("dose (mg) count\n10 120.5\n20 340\n", None, "could be one number or several"),
        ("dose count\n10 120\n20\n30 340\n", None, "line 3 has too few values"),
        ("a,b\n1,2,5\n2,3,5\n", None, "line 2 has 3 cells"),
        (CLEAN + CLEAN, None, "line 5 repeats the header"),
        ("a,b\n", None, "no data"),
        ("\n\n", None, "is empty"),
        (CLEAN.encode("utf-16-le"), None, "CSV UTF-8"),
        (b"PK\x03\x04 cut short", None, "cannot be read as a workbook"),
    ],
)
def test_a_doubtful_file_gets_a_message_with_the_cause(read, content, columns, message):
    with pytest.raises(ValueError, match=message):
        read(content, columns)


def test_an_absent_or_huge_file_is_refused(read, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match=r"Cannot open .*absent\.csv"):
        read_table(tmp_path / "absent.csv")
    monkeypatch.setattr(opening, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read("1\n" * 500_001)


def test_a_workbooks_own_numbers_are_not_reread_in_the_style_of_its_text(workbook):
    rows = [["Light"], [], [None, "Speed"], [None, 1.234], [None, "2,5"], [None, 3]]
    path = workbook(notes=[["About this file"]], data=rows)
    assert read_table(path, ["speed"])["speed"].tolist() == [1.234, 2.5, 3]


def test_several_sheets_with_the_column_must_be_chosen_from(workbook):
    path = workbook(May=[["x"], [1]], June=[["x"], [2]])
    with pytest.raises(ValueError, match=r"'May', 'June'.*sheet='May'"):
        read_table(path, ["x"])
    with pytest.raises(ValueError, match="no sheet 'July'"):
        read_table(path, sheet="July")
    assert read_table(path, sheet="june")["x"].tolist() == [2]


def test_a_spreadsheet_error_is_named_with_its_row(workbook):
    with pytest.raises(ValueError, match="sheet 'data', row 4, column 'x': '#DIV/0!'"):
        read_table(workbook(data=[[], ["x"], [1], ["#DIV/0!"], [2]]))


@pytest.mark.parametrize("separator", [";", "\t", "|"])
@pytest.mark.parametrize("title", ["", "Trial 3, March\n\n"])
def test_a_decimal_comma_in_the_only_column_of_numbers_does_not_part_it(tmp_path, title, separator):
    lines = ["Patient;Visit;BP", *(f"P{i};before;{140 + i},5" for i in range(30))]
    path = tmp_path / "pressure.csv"
    path.write_text(title + "\n".join(lines).replace(";", separator), encoding="utf-8")
    assert read_table(path)["BP"].tolist() == [140.5 + i for i in range(30)]
