"""Inviting the players' phones, and keeping them up with the referee. See web/js/phones/."""

import json
from collections.abc import Iterator

from delveclock.rules.errors import RuleError
from delveclock.rules.phrases import count
from delveclock.ui.kit.fields import field
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.keypad import hand_over_switch
from delveclock.ui.kit.qr_code import is_local, qr_code
from delveclock.ui.kit.registry import inner_sheet, name_of, on_tap, sheet
from delveclock.ui.kit.session import Phones, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, close_sheet, hint, say
from delveclock.ui.screens.players import choices, handheld
from delveclock.views.players import players_view
from delveclock.views.servers import who_is_contacted

_AUDIENCE, _AFRESH = "phones", "afresh"
_TITLE = "The players' phones"
_UNRELAYED = (
    "No relay answers, so no more phones can join. Check this device's connection, or give your "
    "own relay under Settings. It keeps trying."
)
_TURN_FAILED = (
    "Your TURN server does not answer, or refuses the password, so phones on another network may "
    "not get through. Correct it under Settings, then stop and invite again."
)
_INSECURE = "Phones can follow only an app whose address starts with https."


@on_tap
def hear(session: Session, tap: Tap) -> None:
    session.invited = Phones(**json.loads(tap.value))
    if session.invited.address:
        session.audiences[_AUDIENCE] = _send
    else:
        session.audiences.pop(_AUDIENCE, None)


def _send(session: Session) -> None:
    if session.phones.address:
        view = players_view(session.scene)
        session.order("show_phones", **handheld.draw(view, choices.on_offer(session, view)))


@on_tap
def invite(session: Session, tap: Tap) -> None:
    """The same invitation as last time, unless it is to be made afresh."""
    own = session.settings
    servers = {"relay": own.relay, "turn": own.turn}
    login = {"user": own.turn_user, "password": own.turn_password} if own.turn else {}
    session.order("invite", game=session.game_id, afresh=tap.arg, **servers, **login)
    session.open(draw)


@on_tap
def stop(session: Session, tap: Tap) -> None:
    session.order("stop_inviting", game=session.game_id)
    session.close()
    session.say("The phones no longer follow. Invite brings them back, with the same code.")


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    phones = session.phones
    if phones.insecure:
        raise RuleError(_INSECURE)
    if session.tap.name == name_of(invite):  # the old code, if any, must not be scanned
        return _TITLE, hint("Making the invitation…")
    if not (link := phones.address):
        again = button("Invite", invite, symbol="i-smartphone", look="primary")
        return _TITLE, [hint(who_is_contacted(session.settings)), again]
    sending = (
        button("Copy link", say, "The invitation is copied.", "i-copy", data_copy=link),
        button("Send…", "", symbol="i-share", data_share=link),
    )
    beside = (
        tag("p", "The players scan this once. It lasts from week to week, for this game alone."),
        session.canvas.region("div#following.stack", _following(phones), aria_live="polite"),
        hand_over_switch(session),
    )
    ending = button("Stop", stop, symbol="i-pause"), button("Replace it", replacing)
    return _TITLE, [
        tag("div.invitation", qr_code(link), tag("div.stack", beside)),
        field("Invitation", link, "", readonly=True),
        is_local(link) and hint("This address works only on this device. Publish the app first."),
        tag("div.share-ways", sending, ending),
    ]


def _following(phones: Phones) -> Iterator[Child]:
    names = sorted(map(choices.follower_name, phones.following), key=str.casefold)
    yield tag("h3", f"{count(len(names), 'phone')} following" if names else "Nobody follows yet")
    yield bool(names) and tag("p", ", ".join(names))
    if phones.unrelayed or phones.turn_failed:  # with no network, both are so
        yield tag("p.warning", _UNRELAYED if phones.unrelayed else _TURN_FAILED)


@inner_sheet
def replacing(session: Session, arg: str) -> tuple[str, Child]:
    return "Replace the invitation?", [
        tag("p", "The present code stops working for good. Everyone must scan the new one."),
        hint(who_is_contacted(session.settings)),
        tag(
            "div.row.even",
            button("Keep it", close_sheet, look="primary", autofocus=True),
            button("Replace it", invite, _AFRESH, look="danger"),
        ),
    ]
