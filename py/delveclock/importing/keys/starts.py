"""The lines that could start a room, in the many ways that people write a key."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple
from unicodedata import numeric

from delveclock.authoring.ranges import DIE
from delveclock.importing.keys import cues
from delveclock.importing.outline.block import BOLD_LINE, Block
from delveclock.importing.outline.sections import is_plain_title
from delveclock.rules.validator import MOST_ROOMS

_KEY = r"(?:[A-Z]{1,3}[-.]?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))?(?:[A-Za-z](?!\d))?|[IVX]{2,6}|[A-Z]"
_WORD = rf"(?P<word>(?i:{cues.ROOM_WORDS}|encounter))(?![^\W\d])\.? ?"
_KEYED = re.compile(
    rf"(?:{_WORD})?(?P<sign>(?:#|[Nn][°º]|[Nn][or]\.) ?|[(\[])?(?P<key>{_KEY})"
    r"(?![^\W_]|[%'’\"+/]|[,.:-]\d)"
    r"(?:(?: ?[-–&,+] ?| and )[A-Z]?\d{1,3}(?=[.:)]))*+"
    r"(?P<mark>(?: *+(?:[.:)\]|]|[-–—]++(?!\d)))*+)"
)
_KEY_AFTER = re.compile(
    rf"(.{{2,60}}?) *+(?:[(\[]|[-–—,:] (?=\w\w++ ))(?:{_WORD})?#?(?P<key>{_KEY})[)\]]?:?"
)
_AFTER_A_WORD = re.compile(rf"[^\W\d]{{3,15}} #?(?P<key>{_KEY})(?: ?[.:–—-] (?P<name>.++))?$")
_SPELT = re.compile(rf"(?i)^({cues.ROOM_WORDS}) ({'|'.join(cues.NUMBERS)})\b")
_CIRCLED = re.compile("^(?:[①-⑳❶-❿➊-➓]|[0-9]\ufe0f?\u20e3)")
_EMPHASIS = re.compile(r"(\*{1,3}+|_{1,2}+)([^*_]{1,200}+)[*_]{1,3}+")
_LEAD = re.compile(r"^(?:[^\w\s*#(\[\"“'>-]++ ?|</?(?:a|span|u)\b[^<>]*+> ?)*+")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]|\[([^\[\]]*+)\]\([^()]*+\)")
_MARKED = re.compile(r"[\[<{\\]")
_ANCHOR = re.compile(r"(?:\{[#:%][^{}]*+\}|</?\w[^<>]*+>)|\\(?=\W)")
_LABEL = re.compile(r"([^\W\d][^.:!?;–—]{0,50}?)(:|\.(?= |$)| [-–—]++ |[–—]|$)")
_CAPITALS = re.compile(r"([A-Z][A-Z'’-]{2,}+(?: [A-Z][A-Z'’-]++){0,5}) (?=[A-Z] ?[a-z]|[(\[])")
# A size, or a spoiler.
_ASIDE = re.compile(
    r" *+(?:\[[^\[\]]*+\]|\([^()]*+\))$|(?: -++ | ?[–—] ?)(?=[a-z]|(?i:secret|hidden|trap)).*"
)
_MOST_WORDS = 7
Form = Literal["heading", "bold", "line", "cell"]


class Start(NamedTuple):
    at: int  # in the outline
    key: str
    form: Form
    depth: int = 0
    word: str = ""  # such as "area"
    mark: str = ""
    name: str = ""  # set apart, as a heading or in bold
    rest: str = ""
    row: int = 0  # of a grid

    @property
    def style(self) -> tuple[Form, int, str, str]:
        return self.form, self.depth, self.word, self.mark

    @property
    def label(self) -> tuple[str, str]:
        """Its name, and its text. In plain text the name is only a guess at its first words."""
        return (self.name, self.rest) if self.name else _labelled(self.rest)


@lru_cache(maxsize=64)
def _labelled(text: str) -> tuple[str, str]:
    if shouted := _CAPITALS.match(text):
        return shouted[1], text[shouted.end() :]
    if not (label := _LABEL.match(text)):
        return "", text
    words, rest = label[1].split(), text[label.end() :].strip()
    capitals = sum(not word[0].islower() for word in words)
    is_name = label[2] != "." or capitals > len(words) / 2 or (len(words) < 4 and rest)
    is_name = is_name and len(words) <= _MOST_WORDS and "*" not in label[1]
    return (label[1].strip(), rest) if is_name else ("", text)


def starts_in(blocks: Sequence[Block], first: int = 0) -> Iterator[Start]:
    for at, block in enumerate(blocks[first:], first):
        if block.kind in ("heading", "paragraph", "item") and (start := start_of(at, block)):
            yield start


def start_of(at: int, block: Block) -> Start | None:
    if block.kind == "heading":
        return _titled(at, block, _LEAD.sub("", bare_title(block.text), 1), "")
    text = _in_figures(_LEAD.sub("", block.text, 1))
    if bold := _EMPHASIS.match(text):
        return _titled(at, block, bare_title(bold[2]), text[bold.end() :])
    text = text.replace("\\.", ".", 1).replace("\\)", ")", 1)
    if not (keyed := _KEYED.match(text)):
        return _titled(at, block, text, "") if _has_its_key_last(block) else None
    start, rest = _keyed(at, "line", block.depth, keyed), text[keyed.end() :].strip()
    if block.wraps and start.word and start.mark in ("", ".", ")"):  # "leads to / room 2. It"
        return None
    # With no mark after it, "2 golden chalices" is a count, and "A door" starts a sentence.
    is_titled = not block.wraps and _starts_a_name(rest)
    is_bare_letter = start.key.isalpha() and not start.word
    return _named(start, rest) if start.mark or (is_titled and not is_bare_letter) else None


def _has_its_key_last(block: Block) -> bool:
    """As "Cellar (3)" may, and "Rats (3)" in the middle of a room does not."""
    name, bracket, _ = block.text[:80].rpartition(" (")
    is_place = cues.names_a_place(name) and len(name.split()) < 4 and not block.bullet
    return bool(bracket) and block.text.endswith(")") and (is_place or is_plain_title(block))


def _starts_a_name(text: str) -> bool:
    first = text.removeprefix("the ")[:1]
    return (first.isupper() or first in '*_(“"') and not cues.STATISTIC.match(text)


def _in_figures(text: str) -> str:
    """The key of "Room Four", and of "④", is 4."""
    text = _SPELT.sub(lambda m: f"{m[1]} {cues.NUMBERS.index(m[2].lower()) + 1}", text)
    return _CIRCLED.sub(lambda m: f"{numeric(m[0][0]):.0f}.", text)


def _keyed(at: int, form: Form, depth: int, keyed: re.Match[str]) -> Start:
    key = keyed.string[keyed.start("key") : keyed.start("mark")].replace(" and ", "&")
    mark = keyed["mark"].strip()[:1].replace("–", "-").replace("—", "-")
    return Start(at, key.replace(" ", ""), form, depth, (keyed["word"] or "").lower(), mark)


def _titled(at: int, block: Block, title: str, rest: str) -> Start | None:
    title = _in_figures(title)
    is_heading = block.kind == "heading" and block.depth < BOLD_LINE
    form: Form = "heading" if is_heading else "bold"
    depth = block.depth * (is_heading or block.kind != "heading")
    keyed = _KEYED.match(title)
    if keyed and (keyed["word"] or keyed["mark"] or _is_number(keyed, is_heading=is_heading)):
        start, name = _keyed(at, form, depth, keyed), title[keyed.end() :]
    elif after := _KEY_AFTER.fullmatch(title):
        start, name = (
            Start(at, after["key"], form, depth, (after["word"] or "").lower(), "("),
            after[1],
        )
    elif is_heading and (after := _AFTER_A_WORD.match(title)) and not cues.NOT_A_ROOM.match(title):
        start, name = Start(at, after["key"], form, depth, mark="_"), after["name"] or title
    else:
        return None
    return _named(start, rest) if not name.strip(" .:") else _with_name(start, name, rest)


def _is_number(keyed: re.Match[str], *, is_heading: bool) -> bool:
    name = keyed.string[keyed.end() :].strip()
    return not name if keyed["key"].isalpha() else is_heading or not name[:1].islower()


def _named(start: Start, rest: str) -> Start:
    rest = rest.lstrip(" .:)-–—")
    if bold := _EMPHASIS.match(rest):
        after = rest[bold.end() :]
        if bold[2].endswith(tuple(".:")) or not after.strip()[:1].islower():
            return _with_name(start, bare_title(bold[2]), after)
    return start._replace(rest=rest)


def _with_name(start: Start, name: str, rest: str) -> Start:
    name, rest = name.strip(" .:-–—"), rest.lstrip(" .:-–—")
    if name.startswith("(") and name.endswith(")") and name.count("(") == 1:
        name = name[1:-1]
    elif aside := _ASIDE.search(name[-300:]):
        name, rest = name.removesuffix(aside[0]), f"{aside[0].strip(' -–—')} {rest}".strip()
    return start._replace(name=name.strip(" .:-–—"), rest=rest)


def unnumbered_start(at: int, block: Block) -> Start | None:
    """A heading, or a name in bold at the margin."""
    if block.kind == "heading" and block.depth < BOLD_LINE:
        return _with_name(Start(at, "", "heading", block.depth), bare_title(block.text), "")
    if block.kind == "heading" or block.depth > 1 or not (bold := _EMPHASIS.match(block.text)):
        return None
    return _with_name(
        Start(at, "", "bold", BOLD_LINE), bare_title(bold[2]), block.text[bold.end() :]
    )


def plain_start(at: int, block: Block) -> Start | None:
    """Where nothing is marked: a name on a line of its own, or before a colon."""
    if block.kind != "paragraph" or block.wraps or block.depth or not block.text[0].isupper():
        return None
    if is_plain_title(block):
        return _with_name(Start(at, "", "bold", BOLD_LINE), block.text, "")
    name, rest = _labelled(block.text)
    is_labelled = name and rest and block.text[len(name)] == ":"
    return Start(at, "", "line", name=name, rest=rest) if is_labelled else None


def bare_title(text: str) -> str:
    """A heading's words, with no markup."""
    text = _ANCHOR.sub("", _LINK.sub(r"\1\2", text)) if _MARKED.search(text) else text
    return " ".join(text.replace("*", "").replace("__", "").strip(" _").split())


def cell_starts(at: int, grid: Block) -> list[Start]:
    """A grid is a key if its rows have one in their first cell. A few between may have none."""
    rows = [row for row in grid.rows or [] if any(map(str.strip, row))]
    is_headed = rows and (DIE.fullmatch(rows[0][0].strip("* ")) or not _in_cell(rows[0]))
    header = [bare_title(cell) for cell in rows.pop(0)] if is_headed else []
    if any(map(DIE.fullmatch, header[:1])) or rows[MOST_ROOMS:]:
        return []
    named = next((i for i, cell in enumerate(header) if i and cues.NAME.fullmatch(cell)), 0)
    labels = {i: f"{cell}: " for i, cell in enumerate(header) if not cues.TEXT.fullmatch(cell)}
    keys = [*map(_in_cell, rows)]
    if not all(keys[:1]) or 3 * keys.count(None) > len(keys):
        return []
    starts: list[Start] = []
    for number, (row, keyed) in enumerate(zip(rows, keys, strict=True)):
        cells = {i: cell.strip() for i, cell in enumerate(row) if i and cell.strip()}
        if not keyed:
            more = " — ".join(filter(None, (row[0].strip(), *cells.values())))
            starts[-1] = starts[-1]._replace(rest=f"{starts[-1].rest}\n\n{more}")
            continue
        name = f"{keyed.string[keyed.end() :]} {bare_title(cells.pop(named, ''))}".strip()
        text = "\n\n".join(labels.get(i, "") + cell for i, cell in cells.items())
        starts.append(_keyed(at, "cell", 0, keyed)._replace(name=name, rest=text, row=number))
    return starts


def _in_cell(row: list[str]) -> re.Match[str] | None:
    return _KEYED.match(bare_title(row[0][:200]))
