"""What passes between the page and the app: a tap goes in, and a frame comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Tap(NamedTuple):
    """Something that the referee did, or that the browser has to report."""

    name: str
    arg: str = ""
    value: str = ""  # what the control holds, or a file's name
    fields: Mapping[str, str] = {}  # the form around the control
    data: bytes = b""  # a file's contents


class Host(NamedTuple):
    """What the app is told about the browser as it starts."""

    address: str = ""  # the page's URL, fragment included
    place: str = ""  # the last frame's place, from before the reload
    device: Mapping[str, Any] = {}  # the fields of a Device


@dataclass(eq=False, repr=False)
class Frame:
    """What the page must do after a tap."""

    regions: dict[str, str]  # element id -> its new contents, for those that changed
    place: str  # where the referee is in the app
    revision: str  # the save that this was drawn from
    theme: str = ""  # "dark", "light", or "" to follow the system
    awake: bool = False
    orders: list[dict[str, str]] = field(default_factory=list)  # {"do": "download", ...}


class NeedsExtrasError(Exception):
    """The tap needs the second archive. Nothing has changed: mount it and send the tap again."""
