"""The numbers in front of rows, and the die that fits them."""

import pytest

from delveclock.authoring.ranges import D66, Span, faces_of, fit_die, read_span, table_die


@pytest.mark.parametrize(
    ("cell", "span"),
    [
        ("(3)", Span(3, 3)),
        ("3 to 5", Span(3, 5)),
        ("9-0", Span(9, 10)),
        ("1, 2 or 3", Span(1, 3)),
        ("10 or more", Span(10, 10, "up")),
        ("<2", Span(1, 1, "down")),
        ("2-Jan", Span(1, 2)),
        ("1, 3", None),
        ("5-3", None),
        ("rats", None),
    ],
)
def test_a_span_is_read_as_books_and_spreadsheets_write_it(cell, span):
    assert read_span(cell) == span


@pytest.mark.parametrize(
    ("die", "faces"), [("1d4", [1, 2, 3, 4]), ("2d3+1", [3, 4, 5, 6, 7]), ("d66", list(D66))]
)
def test_a_dies_faces_are_in_order(die, faces):
    assert list(faces_of(die)) == faces


@pytest.mark.parametrize(
    ("text", "die"),
    [("Roll D20", "1d20"), ("d8 + d12 beasts", "1d8+1d12"), ("99d6", ""), ("Rats", "")],
)
def test_a_headings_die_is_one_that_a_table_could_have(text, die):
    assert table_die(text) == die


@pytest.mark.parametrize(
    ("faces", "stated", "die"),
    [
        (range(1, 8), "", "1d7"),
        (range(2, 13), "", "2d6"),
        (D66, "", "d66"),
        (range(1, 7), "1d8", "1d6"),
        (range(1, 8), "1d8", "1d8"),
    ],
)
def test_the_die_fits_the_rows(faces, stated, die):
    assert fit_die([Span(face, face) for face in faces], stated, ()) == die
