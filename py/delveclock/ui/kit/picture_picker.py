"""Asking for a picture. The page scales it down and stores it: see web/js/pictures/adding.js."""

from markupsafe import Markup

from delveclock.ui.kit import places
from delveclock.ui.kit.html import Attribute, icon, tag
from delveclock.ui.kit.registry import Target, name_of

MOST_PICTURE_MB = 25


def picture_picker(label: str, does: Target, arg: str, look: str = "", **more: Attribute) -> Markup:
    """Its tap has the fields `picture`, `size` and `kept`, or else `fault`."""
    picker = tag(
        "input",
        type="file",
        accept="image/*",
        data_picture_file=name_of(does),
        data_arg=arg,
        data_limit=MOST_PICTURE_MB * 2**20,
        **more,
    )
    return tag(f"label.file-button.{look}", icon("i-image"), label, picker)


def missing_picture(level_id: int, *, still: bool = False, surely: bool = False) -> Markup:
    """Unless it `surely` is missing, this is out of sight until the page finds that it is."""
    again = not still and picture_picker("Add it again", places.PICTURE_AGAIN, str(level_id))
    return tag(
        "div.picture-missing" + ".surely" * surely,
        tag("p", "The picture is missing from this device."),
        again,
    )
