from dataclasses import replace

import pytest

from delveclock.rules.action import Action, Face
from delveclock.rules.errors import FormatError
from delveclock.rules.presets import ALARM_DIE, CLASSIC, PRESETS, UNDERCLOCK
from delveclock.rules.validator import check_procedure
from tabletop import house_ruled


def with_action(procedure, action_id="extra", label="Pray", **cost):
    return replace(procedure, actions=(*procedure.actions, Action(action_id, label, **cost)))


@pytest.mark.parametrize(
    "procedure",
    [
        *PRESETS.values(),
        house_ruled(UNDERCLOCK, start=4, ladder=(2,)),
        house_ruled(UNDERCLOCK, start=200, bounce=200, ladder=(2, 3, 4, 6, 8, 10, 20, 100)),
        with_action(UNDERCLOCK, rolls=10),
        with_action(ALARM_DIE, minutes=600),
    ],
)
def test_presets_and_rules_at_the_limits_are_accepted(procedure):
    assert check_procedure(procedure) is procedure


@pytest.mark.parametrize(
    ("procedure", "reason"),
    [
        (replace(UNDERCLOCK, name=" "), "needs a name"),
        (replace(UNDERCLOCK, degeneration=101), "from 0 to 100"),
        (house_ruled(UNDERCLOCK, start=3), "start must be from 4 to 200, not 3"),
        (house_ruled(UNDERCLOCK, start=201), "start must be from 4 to 200"),
        (house_ruled(UNDERCLOCK, ladder=(1,)), "from 2 to 100"),
        (house_ruled(UNDERCLOCK, ladder=(101,)), "from 2 to 100"),
        (house_ruled(UNDERCLOCK, ladder=()), "ladder must be from 1 to 8"),
        (house_ruled(UNDERCLOCK, ladder=tuple(range(2, 11))), "ladder must be from 1 to 8"),
        (house_ruled(UNDERCLOCK, ladder=(8, 6)), "larger than the one before"),
        (house_ruled(UNDERCLOCK, bounce=21), "bounce must be from 0 to 20"),
        (house_ruled(UNDERCLOCK, shadowing=20), "shadowing must be from 0 to 19"),
        (replace(UNDERCLOCK, actions=UNDERCLOCK.actions[-1:]), "would never fall"),
        (replace(ALARM_DIE, actions=ALARM_DIE.actions[3:]), "never rolled"),
        (house_ruled(CLASSIC, faces=(Face(),) * 6), "could go on for ever"),
        (house_ruled(ALARM_DIE, ladder=(3, 20)), "No face of the d3 is an encounter"),
        (house_ruled(CLASSIC, ladder=(8,)), "needs 8 faces, not 6"),
        (house_ruled(CLASSIC, interval=0), "minutes between rolls"),
        (house_ruled(CLASSIC, faces=(Face("encounter"), *(Face("text"),) * 5)), "Face 2 needs"),
        (with_action(UNDERCLOCK, rolls=11), "rolls for “Pray” must be from 0 to 10"),
        (with_action(UNDERCLOCK, label="W" * 200, rolls=11), "“W{30}…” must be"),
        (with_action(ALARM_DIE, minutes=601), "over 10 rolls"),
        (with_action(UNDERCLOCK), "costs nothing and changes nothing"),
        (with_action(UNDERCLOCK, rolls=1, every=0), "from 1 to 10"),
        (with_action(UNDERCLOCK, "search", rolls=1), "its own id"),
        (with_action(CLASSIC, minutes=5, lengths=(10, 20)), "one of its lengths"),
        (with_action(CLASSIC, minutes=5, lengths=(0, 5)), "at least a minute"),
    ],
)
def test_rules_that_cannot_end_or_make_no_sense_are_refused_with_the_reason(procedure, reason):
    with pytest.raises(FormatError, match=reason):
        check_procedure(procedure)
