"""Events as sentences."""

from typing import get_args

import pytest

from delveclock.rules.events import Event
from delveclock.rules.moves import effects, encounters, referee
from delveclock.views.wording import (
    first_moments,
    gravest,
    headline,
    light_line,
    paragraph,
    sentence,
)
from tabletop import CRYPT, Tabletop


def example(event, kind):
    def value(of):
        return 2 if of is int else (3,) if of == tuple[int, ...] else (*get_args(of), "Text.")[0]

    return event(*map(value, event.__annotations__.values()))._replace(kind=kind)


EVERY_KIND = {
    kind: example(event, kind)
    for event in get_args(Event)
    for kind in get_args(event.__annotations__["kind"])
    if kind not in ("time", "duration")  # the face that brought a Duration names it
}


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_every_kind_of_event_has_a_sentence(kind):
    assert sentence(EVERY_KIND[kind])[-1] in ".)"


def test_an_entry_tells_the_faces_and_all_that_came_of_them():
    top = Tabletop(dungeon=CRYPT).do(effects.begin_effect("Bless", "1", "turns"))
    assert paragraph(top.act("search", 6, 6, 6, 3, 2).events) == (
        "Search. Rolled 6, 6, 6, 3 on the d6: the clock runs out from 20. "
        "Encounter: bats. (Upper, 1d3 [2]) Bless ends."
    )
    assert gravest(top.events) == "encounter"


def test_another_omen_is_told_as_an_omen():
    entry = Tabletop(dungeon=CRYPT).do(encounters.redraw_omen(1, 102)).events
    assert (gravest(entry), paragraph(entry)) == ("omen", "Omen: sign of bats. It points to: bats.")


def test_a_headline_is_the_first_sentence_cut_short():
    assert headline(Tabletop().act("noise", 2).events) == "Noise"
    assert headline(Tabletop().do(referee.note("x" * 99)).events) == f"Note: {'x' * 53}…"


def test_the_dark_costs_initiative_only_where_the_rules_say_so():
    assert light_line(0, penalty=True) == "Everyone has light"
    assert light_line(2, penalty=False) == "2 unlit"
    assert light_line(2, penalty=True) == "2 unlit: all at −2 initiative"


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ((3, 3), "Neither side is surprised."),
        ((1, 3), "The party is surprised."),
        ((3, 2), "The creatures are surprised."),
        ((2, 1), "Both sides are surprised."),
    ],
)
def test_each_surprise_has_its_sentence(faces, said):
    top = Tabletop().do(encounters.type_encounter("Newts"))
    top.do(encounters.follow_up(), 1, 1, 3, 4, *faces)
    assert [*first_moments(top.encounter.follow_ups).values()] == [
        "They are hostile.",
        "They are 70 ft away.",
        said,
    ]
