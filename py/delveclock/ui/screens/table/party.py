"""The party's panel, and the roster."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.moves import roster
from delveclock.rules.party import Member, Party
from delveclock.rules.procedure import Countdown
from delveclock.rules.turn import engine_of
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import (
    Form,
    button,
    entry,
    hint,
    icon_button,
    open_sheet,
    section,
    stepper,
    switch,
    to,
    whole_number,
)
from delveclock.views.wording import count


@on_tap
def set_headcount(session: Session, tap: Tap) -> None:
    session.play(roster.set_headcount(whole_number(tap.arg or tap.value, "The headcount")))


@on_tap
def set_rations(session: Session, tap: Tap) -> None:
    session.play(
        roster.set_rations(whole_number(tap.value, "Rations") if tap.value.strip() else None)
    )


@on_tap
def add_member(session: Session, tap: Tap) -> None:
    session.play(roster.add_member(Member(tap.fields["name"].strip())))


@on_tap
def change_member(session: Session, tap: Tap) -> None:
    index, change, *load = tap.arg.split()
    member = roster.member_at(session.game.party, int(index))
    changed = {
        "name": replace(member, name=tap.value.strip()),
        "hireling": replace(member, hireling=bool(tap.value)),
        "absent": replace(member, absent=bool(tap.value)),
        "load": replace(member, load=int(*load)),
    }
    session.play(roster.change_member(int(index), changed[change]))


@on_tap
def remove_member(session: Session, tap: Tap) -> None:
    session.play(roster.remove_member(int(tap.arg)))


@lru_cache(maxsize=4)
def panel(party: Party) -> Markup:
    load = party.load(highest_only=False)
    facts = (
        f"{party.present} adventuring",
        party.rations is not None and count(party.rations, "ration"),
        load and f"{load} encumbrance",
    )
    return join(
        tag(
            "div.heading",
            tag("div", tag("h2", icon("i-users"), "Party"), hint(", ".join(f for f in facts if f))),
            button("Roster", open_sheet, to(draw), look="quiet"),
        )
    )


def _member(index: int, member: Member) -> Markup:
    return tag(
        "li",
        entry("Name", member.name, change_member, f"{index} name"),
        tag(
            "div.field.narrow",
            tag("span", "Encumbrance"),
            stepper(f"encumbrance for {member.name}", member.load, change_member, f"{index} load "),
        ),
        switch("Hireling", member.hireling, change_member, f"{index} hireling"),
        switch("Absent", member.absent, change_member, f"{index} absent"),
        icon_button(f"Remove {member.name}", remove_member, index, "i-trash"),
    )


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    party, form, engine = (
        session.game.party,
        Form(session, add_member),
        engine_of(session.game, session.dungeon),
    )
    rations = "" if party.rations is None else party.rations
    fewest = max(len(party.members), 1)
    return "The party", [
        tag(
            "div.row",
            tag(
                "div.field.narrow",
                tag("span", "Headcount"),
                stepper("the headcount", party.headcount, set_headcount, low=fewest),
            ),
            entry("Rations", rations, set_rations, inputmode="numeric", placeholder="Not tracked"),
        ),
        section(
            "Named members",
            hint(
                "Name someone to give them encumbrance, or to mark them absent.",
                isinstance(engine, Countdown) and f" The clock's maximum is now {engine.start}.",
            ),
            bool(party.members)
            and tag("ul.list.roster", map(_member, range(len(party.members)), party.members)),
            form(form.text("New member", "name"), form.submit("Add")),
        ),
    ]
