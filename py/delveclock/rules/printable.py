"""Users' text, for somewhere that would obey its control characters and not show them."""

import re

_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
# Controls, marks of direction, and halves of characters. Joiners stay: words and emoji need them.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff"
    r"\ufeff\ufff9-\ufffb]"
)


def printable_line(text: str) -> str:
    return _UNSEEN.sub("", _BREAKS.sub(" ", text))
