"""Finding stat lines in plain text, in any system: a run of labelled numbers, such as HD and AC."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from delveclock.importing.contents.wording import lowered

_LONG = {
    "hit points": "hp",
    "hit point": "hp",
    "hit protection": "hp",
    "hits": "hp",
    "hit dice": "hd",
    "level": "lv",
    "lvl": "lv",
    "morale": "ml",
    "move": "mv",
    "movement": "mv",
    "speed": "mv",
    "armor class": "ac",
    "armour class": "ac",
    "armor": "ac",
    "armour": "ac",
    "defense": "ac",
    "defence": "ac",
    "attacks": "att",
    "attack": "att",
    "atk": "att",
    "#at": "att",
    "damage": "dmg",
    "dam": "dmg",
    "pv": "hp",
    "dv": "hd",
    "ca": "ac",
    "tp": "hp",
    "tw": "hd",
    "rk": "ac",
}
_LABEL = "|".join(
    sorted(
        {*_LONG, *_LONG.values(), "str", "dex", "wil", "cha", "ctrl", "thac0", "xp", "cr"},
        key=lambda label: (-len(label), label),
    )
)
_NUMBER = re.compile(r"[0-9½¼][0-9d/]*+")
_LABELLED = re.compile(rf"(?<!\w)({_LABEL})(?:[:=]|(?<!\w{{5}})\.|:? \|)? {{0,2}}[+<-]?\Z")
_COUNTED = re.compile(r" ?(hp|hd|str|dex|wil|cha|ctrl|armou?r|hit points|pv|dv)\b(?!:? ?[0-9])")
_CAIRN = re.compile(r"(?i)[0-9]+ ?hp\b[,.;] .{0,40}?\bd[0-9]|hp:? ?[0-9]+[,.;] .{0,40}?\bd[0-9]")
_HIT_DICE = re.compile(r"\((?:HD:? ?[0-9][0-9+*-]*+|[0-9]++ ?HD)[,;)]")
_FIELD = re.compile(
    rf"(?i)\| ?|(?:{_LABEL}|no\. |save|saving|sv|treasure type|alignment|special"
    r"|init\w*+|s(?= [+-]))\b"
)
_ATTACK_LINE = re.compile(r"(?i)[^\n]{0,80}+\n++(?:attacks?|atk|damage|dmg|weapons?)\b")
_STOP = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\bea)\.(?: (?![a-z0-9(+])|$)|\n|[☐□❑]")
_NEW_NAME = re.compile(r"[.☐□;)],? ++[^.:;]{2,40}[:(] ?$")
_OF_PROSE = re.compile(
    r"(?i)\b(?:to|on|from|into|costs?|takes?|loses?|deals?|does|inflicts?|heals?) \Z"
)
_LIFE = {"hp", "hd", "lv"}
_LONGEST_GAP, _LONGEST_TAIL = 90, 200


class StatLine(NamedTuple):
    start: int
    end: int
    stats: str


class _Stat(NamedTuple):
    label: str
    value: str
    start: int
    end: int


def stat_lines(text: str) -> Iterator[StatLine]:
    runs = [run for run in _runs(text) if _is_creature(run, text)]
    for run, after in zip(runs, [*runs[1:], None], strict=False):
        start = run[0].start
        end = _end(text, start, run[-1].end, after[0].start if after else len(text))
        lines = (line.replace(" | ", " ").strip("|,; ") for line in text[start:end].splitlines())
        stats = " ".join(", ".join(line for line in lines if line.strip("|-: ")).split())
        yield StatLine(start, end, stats)


@lru_cache(maxsize=256)
def might_of(stats: str) -> str:
    """Such as "HD 2", however it is written. It tells two creatures of one name apart."""
    lives = sorted((s for s in _stats(stats) if s.label in _LIFE), key=lambda s: s.label == "hp")
    return f"{lives[0].label.upper()} {lives[0].value}" if lives else ""


def only_stands(stats: str) -> bool:
    """With no hit dice, attack, morale or movement, as anything that can be broken may."""
    return {stat.label for stat in _stats(stats)} <= {"ac", "hp", "lv"} and not re.search(
        r"(?i)(?<![a-z])d[0-9]", stats
    )


def labelled(stats: str) -> str:
    """With each stat at the start of a clause, in one spelling: "2 Hit Dice" is ";HD 2"."""
    pieces, done = list[str](), 0
    for stat in _stats(stats):
        pieces += stats[done : stat.start], f";{stat.label.upper()} {stat.value}"
        done = stat.end
    return "".join(pieces) + stats[done:]


def _stats(text: str) -> Iterator[_Stat]:
    """Numbers are few, so labels are looked for only beside them."""
    lower, done = lowered(text), 0
    for number in _NUMBER.finditer(lower):
        start, end = number.span()
        if before := _LABELLED.search(lower, max(start - 18, done), start):
            yield _Stat(_LONG.get(before[1], before[1]), number[0], before.start(), done := end)
        elif (after := _COUNTED.match(lower, end)) and not {"d", "+"} & {*lower[start - 1 : end]}:
            yield _Stat(_LONG.get(after[1], after[1]), number[0], start, done := after.end())


def _runs(text: str) -> Iterator[list[_Stat]]:
    run: list[_Stat] = []
    for stat in _stats(text):
        if run and not _carries_on(run, stat, text):
            yield run
            run = []
        run.append(stat)
    yield run


def _carries_on(run: list[_Stat], stat: _Stat, text: str) -> bool:
    gap = text[run[-1].end : stat.start]
    is_again = any(each.label == stat.label for each in run[:20])
    if len(gap) > _LONGEST_GAP or _NEW_NAME.search(gap) or (is_again and stat.label in _LIFE):
        return False
    if is_again and stat.label == "ac" and "(" not in gap:
        return False
    if len(run) == 1 and run[0].label == "lv" and re.search(r"[^\W\d]{3}", gap):
        return False  # "a level 2 thief (AC 7"
    first, *lines = gap.split("\n")
    if lines:
        return all(not line.strip("|-: ") or _FIELD.match(line) for line in lines)
    return not re.search(r"\. [A-Z]\w*+ \w++ \w++ \w", first)


def _is_creature(run: list[_Stat], text: str) -> bool:
    labels = {stat.label for stat in run}
    if not any(stat.label in _LIFE and not _is_prose(stat, text) for stat in run):
        return False
    if len(labels) == 1:
        return bool(_CAIRN.match(text, run[0].start) or _HIT_DICE.match(text, run[0].start - 1))
    if not labels & {"hp", "hd"}:
        return len(labels) > 2 or "ac" in labels
    return len(labels) > 2 or not re.search(r" (?:and|or|to) ", text[run[0].end : run[1].start])


def _is_prose(stat: _Stat, text: str) -> bool:
    """A place or a wound, as in "falls to level 2" or "costs 3 hp"."""
    return bool(_OF_PROSE.search(text, max(stat.start - 10, 0), stat.start))


def _end(text: str, start: int, last: int, following: int) -> int:
    """At the bracket that closes it, or the full stop after its last number."""
    while more := _ATTACK_LINE.match(text, last, following):
        last = more.end()
    tail = text[last : min(last + _LONGEST_TAIL, following)]
    tail = tail[: stop.start()] if (stop := _STOP.search(tail)) else tail
    if not stop and following < min(len(text), last + _LONGEST_TAIL):
        tail = re.sub(r"[,;)][^,;)]*+$", lambda cut: ")" * (cut[0][0] == ")"), tail)
    depth = text.count("(", start, last) - text.count(")", start, last)
    for bracket in re.finditer(r"[()]", tail):
        if (depth := depth + (1 if bracket[0] == "(" else -1)) < 0:
            return last + bracket.start()
    return last + len(tail)


def with_grids_as_lines(text: str) -> str:
    """A table with a column for each stat becomes a line for each of its rows."""
    if "|" not in text:
        return text
    lines, heads = text.split("\n"), list[str]()
    for at, line in enumerate(lines):
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        labels = {_LONG.get(cell.lower(), cell.lower()) for cell in cells} if cells[1:] else set()
        if labels & {"hp", "hd"} and labels & {"ac", "ml", "str", "att", "dmg"}:
            heads, lines[at] = cells, ""
        elif len(cells) != len(heads):
            heads = []
        elif not line.strip("|-: "):
            lines[at] = ""
        else:
            pairs = [f"{head} {cell}" for head, cell in zip(heads, cells, strict=True) if cell]
            is_named = not _FIELD.match(heads[0])
            lines[at] = f"{cells[0]}: " * is_named + ", ".join(pairs[is_named:])
    return "\n".join(lines)
