import pytest

from delveclock.content.sample import SAMPLE
from delveclock.rules.public import first_sight


@pytest.mark.parametrize(
    ("row", "seen"),
    [
        ("3 giant rats the size of dogs", "3 giant rats"),
        ("4 Goblins, HD 1, AC 6", "4 Goblins"),
        ("4 Goblins HD 1 AC 6", "4 Goblins"),
        ("2 ghouls (secretly the baron's sons)", "2 ghouls"),
        ("**2 ghouls** hide behind the altar", "2 ghouls"),
        ("Ghoul x3 HD 2", "Ghoul (3)"),
        ("Orcs (7) on patrol", "Orcs (7)"),
        ("Orc (3 HD)", "Orc"),
        ("Giant rats", "Giant rats"),
        ("Wight knows the password", "Wight"),
        ("A merchant who is a doppelganger", "A merchant"),
        ("A pilgrim carrying the stolen relic", "A pilgrim"),
        ("A dead king and his guards", "A dead king"),
        ("An ogre lurks by the well", "An ogre"),
        ("1,200 ants. They are the queen's spies", "1,200 ants"),
        ("3 гоблина — шпионы барона", "3 гоблина"),
        ("三只地精，其实是间谍", "三只地精"),
        ("", ""),
    ],
)
def test_a_first_sight_is_the_number_and_the_name_alone(row, seen):
    assert first_sight(row) == seen


def test_each_of_the_samples_rows_opens_with_a_sight_that_names_no_faction():
    for table in SAMPLE.tables[:4]:
        for row in table.rows + table.reserve:
            seen = first_sight(row.text)
            assert len(seen.split()) > 2
            assert seen[1:].islower(), seen
