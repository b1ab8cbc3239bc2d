import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exchange.samples import ALDOUS, CREW, QUILL, SEEDED

ROWS = list(csv.reader(io.StringIO(CREW)))


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def test_a_crew_is_read(read):
    aldous, torvane = (found.sheet for found in read(CREW))
    assert (aldous.name, aldous.rank, aldous.station, aldous.ratings) == ("Renée Aldous", "Captain", "command", ALDOUS)
    assert (aldous.specialities, aldous.values) == (("Treaty law", "Sailing"), ("Slow, then fast",))
    assert (torvane.station, torvane.species, torvane.specialities) == ("engineering", "Bolian", ("Coolant loops",))


@SEEDED
@given(
    order=st.permutations(range(len(ROWS[0]))),
    delimiter=st.sampled_from(",;\t|"),
    case=st.sampled_from([str.upper, str.lower, " {} ".format]),
    above=st.sampled_from(["", "\ufeff", "Our crew\n\n", "sep=;\n", "\ufeffSeason 2,,,\n,,,\n"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_however_it_is_saved_it_reads_the_same(read, order, delimiter, case, above, ending, quoting):
    rows = [[row[place] for place in order] for row in ([*map(case, ROWS[0])], *ROWS[1:])]
    text = above + table(rows, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    assert [found.sheet for found in read(text)] == [found.sheet for found in read(CREW)]


def test_a_table_on_its_side_and_rows_that_are_no_officers(read):
    expected = [found.sheet for found in read(CREW)]
    assert [found.sheet for found in read(table(zip(*ROWS, strict=True)))] == expected
    padded = [ROWS[0], ["Senior staff"], ROWS[1], ROWS[0], ROWS[2], ["Total", "", "", "", "21"]]
    assert [found.sheet for found in read(table(padded))] == expected


@pytest.mark.parametrize("typed", ["10.0", '"10,00"', "1.00E+01", "１０", "\xa010 ", "\x1b[1m10\x1b[0m"])
def test_a_number_as_a_spreadsheet_formats_it(read, typed):
    assert read(CREW.replace("9,10,11", f"9,{typed},11"))[0].sheet.ratings == ALDOUS


def test_a_d10_crew_may_be_written_in_dice(read):
    header = ["Officer", *(word[:3] for word in QUILL), "Subskills"]
    [found] = read(table([header, ["Odile Quill", *(f"{dice}d" for dice in QUILL.values()), "Maps, Knots"]]))
    assert (found.rules, found.sheet.name, found.sheet.ratings) == ("d10", "Odile Quill", QUILL)
    assert found.sheet.specialities == ("Maps", "Knots")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Captain,9,", "Captain,,", "at line 2, Reason, expected a whole number from 0 to 20, but found nothing"),
        ("Lieutenant,12,", "Lieutenant,21,", "at line 3, Reason"),
        ("Captain,9,", "Captain,9.5,", '"9.5"'),
        ("Reason,", "Wits,", "the header has no Reason"),
        ("Ctrl", "Con", "could be Control or Conn"),
        ("Shoe size", "Daring", "both mean Daring"),
        ("Name,", "Who,", "no Name"),
        ('"Slow, then fast"', "Slow, then fast", "21 cells under 20 headings"),
        (",38", ',"38\nAnn,,,,1,1,1,1,1', "quotation mark"),
        ("Renée Aldous", "Crew", "reserved"),
        ("Renée Aldous", "", "at line 2, expected a name"),
    ],
)
def test_a_fault_is_placed(refused, old, new, words):
    assert words in refused(CREW.replace(old, new), "crew.csv")
