"""Changing the party."""

from dataclasses import replace

from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import (
    Public,
    Said,
)
from delveclock.rules.game import LONGEST_NAME
from delveclock.rules.party import MOST_ADVENTURERS, Member, Party
from delveclock.rules.phrases import typed
from delveclock.rules.turn import Turn, move

MOST_RATIONS = 9_999
MOST_LOAD = 99


def _change(turn: Turn, party: Party, what: str) -> None:
    turn.game = replace(turn.game, party=party)
    turn.tell(Said(Public(what), "party"))


def member_at(party: Party, index: int) -> Member:
    if not 0 <= index < len(party.members):
        raise RuleError("That member has left the party.")
    return party.members[index]


@move("set_headcount")
def set_headcount(turn: Turn, headcount: int) -> None:
    party = turn.game.party
    if 0 < headcount < len(party.members):
        raise RuleError(f"The party has {len(party.members)} named members. Remove one first.")
    within("The headcount", headcount, 1, MOST_ADVENTURERS)
    _change(turn, replace(party, headcount=headcount), f"The party is {headcount} strong")


@move("set_rations")
def set_rations(turn: Turn, rations: int | None) -> None:
    """None stops tracking them."""
    what = "Rations are not tracked"
    if rations is not None:
        what = f"Rations set to {within('Rations', rations, 0, MOST_RATIONS)}"
    _change(turn, replace(turn.game.party, rations=rations), what)


@move("add_member")
def add_member(turn: Turn, member: Member) -> None:
    """Names one of the headcount, which grows only when everyone has a name."""
    party = turn.game.party
    typed(member.name, "a name", LONGEST_NAME)
    within("Encumbrance", member.load, 0, MOST_LOAD)
    members = (*party.members, member)
    headcount = within("The headcount", max(party.headcount, len(members)), 1, MOST_ADVENTURERS)
    _change(turn, replace(party, headcount=headcount, members=members), f"{member.name} joins")


@move("change_member")
def change_member(turn: Turn, index: int, member: Member) -> None:
    party = turn.game.party
    before = member_at(party, index)
    within("Encumbrance", member.load, 0, MOST_LOAD)
    typed(member.name, "a name", LONGEST_NAME)
    if member.load != before.load:
        what = f"{member.name} holds {member.load} encumbrance"
    elif member.absent != before.absent:
        what = f"{member.name} is {'absent' if member.absent else 'back'}"
    elif member.hireling != before.hireling:
        what = f"{member.name} is {'a hireling' if member.hireling else 'no longer a hireling'}"
    else:
        what = f"{before.name} is now called {member.name}"
    members = (*party.members[:index], member, *party.members[index + 1 :])
    _change(turn, replace(party, members=members), what)


@move("remove_member")
def remove_member(turn: Turn, index: int) -> None:
    """Takes the name away, as adding gave it. The headcount stays."""
    party = turn.game.party
    name = member_at(party, index).name
    members = party.members[:index] + party.members[index + 1 :]
    _change(turn, replace(party, members=members), f"{name} is off the roster")
