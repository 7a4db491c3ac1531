"""A generator's plain text, as Markdown that shows just that text."""

import re

_MARKS = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w{1,32};)|^[-+#>=]")
_NUMBERED = re.compile(r"^([0-9]{1,9})([.)])(?= |$)")


def escaped(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))


def labelled(label: str, line: str) -> str:
    return line and f"**{escaped(label)}:** {escaped(line)}"


def paragraphs(*texts: str) -> str:
    """Each once."""
    return "\n\n".join(dict.fromkeys(filter(None, texts)))
