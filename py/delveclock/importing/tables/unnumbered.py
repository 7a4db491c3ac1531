"""Lists with no numbers: bullets, and bare lines."""

from itertools import pairwise
from typing import NamedTuple

from delveclock.authoring.ranges import DIE, faces_of, table_die
from delveclock.importing.tables import cues
from delveclock.importing.tables.caption import is_title
from delveclock.importing.tables.chances import by_chance, split_chance
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.numbered import read_numbered
from delveclock.importing.tables.omens import is_omen
from delveclock.importing.tables.unnumbered_grid import is_header


class Run(NamedTuple):
    lead_in: list[Line]  # the lines that are not rows
    rows: list[str]
    end: int


def bullet_list(lines: list[Line], start: int) -> Run:
    rows: list[list[str]] = []
    end = start
    for i in range(start, len(lines)):
        line, inside = lines[i], lines[i].indent >= lines[start].indent + 2
        if line.kind == "blank":
            continue
        if line.kind in ("heading", "rule", "id"):
            break
        if line.bulleted and not inside:
            rows.append([line.text])
        elif inside or (i == end and _carries_on(line.text)):
            rows[-1].append(line.as_part)
        else:
            break
        end = i + 1
    if len(rows) < 2:
        return Run([lines[start]], [], end)
    return Run([], [" ".join(parts) for parts in rows], end)


def _carries_on(text: str) -> bool:
    return is_omen(text) or (text[0].islower() and not DIE.match(text))


def bare_list(lines: list[Line], start: int, unnumbered_until: int) -> Run:
    """A run of lines with no marks is a list, unless it reads as prose or leads up to one."""
    end = _end_of_bare_lines(lines, start, unnumbered_until)
    run = [line for line in lines[start:end] if line.kind != "blank"]
    for first in range(3):
        if by_chance(rows := [line.text for line in run[first:]]):
            return Run(run[:first], rows, end)
    leads = any(line.kind == "numbered" or line.bulleted for line in lines[end : end + 2])
    spaced = len(run) * 2 - 1 == end - start
    if leads or _reads_as_prose([line.text for line in run], spaced=spaced):
        return Run(run, [], end)
    set_apart = lines[start + 1].kind == "blank" and end - start == len(run) + 1 > 3
    heads = [i + 1 for i, line in enumerate(run[:3]) if line.text.endswith(":")]
    first = max(heads, default=int(set_apart or _heads_list(run[0].text, len(run) - 1)))
    if len(run) - first < 2:
        return Run(run, [], end)
    return Run(run[:first], [line.text for line in run[first:]], end)


def _end_of_bare_lines(lines: list[Line], start: int, unnumbered_until: int) -> int:
    end, spaced = start + 1, False
    while end < len(lines):
        gap = lines[end].kind == "blank"
        line = lines[min(end + gap, len(lines) - 1)]
        if line.kind not in ("prose", "numbered") or line.bulleted:
            break
        if line.kind == "numbered" and end + gap >= unnumbered_until:
            draft, unnumbered_until = read_numbered(lines, end + gap, "")
            if draft:
                break
        if gap and end - start > 1 and not spaced and _starts_another(line.text):
            break
        if _titles_chances(lines, end + gap, lines[end - 1]):
            break
        spaced = gap
        end += 1 + gap
    return end


def _titles_chances(lines: list[Line], i: int, above: Line) -> bool:
    """Whether this line stands between two lists of percentages."""
    if not split_chance(above.text)[0] or split_chance(lines[i].text)[0]:
        return False
    below = [line.text for line in lines[i + 1 : i + 4] if line.kind != "blank"][:2]
    return len(below) == 2 and all(split_chance(text)[0] for text in below)


def are_paragraphs(lines: list[Line], rows: list[str]) -> bool:
    """Whether these are a few sentences, set apart or running on, with no dice among them."""
    prose = any(line.kind == "blank" or line.text.endswith(",") for line in lines)
    sentences = all(row.endswith((".", "!", "?", ",")) and not DIE.search(row) for row in rows)
    return prose and sentences and len(rows) < 6 and not lines[0].bulleted


def _starts_another(text: str) -> bool:
    named = text.endswith(":") or cues.TABLE_NAME.search(text[-12:]) or _heads_list(text, 0)
    return is_title(text) and bool(named)


def _heads_list(text: str, rows: int) -> bool:
    die = table_die(text)
    if die and len(faces_of(die)) == rows and is_title(text):
        return True
    last_word = text.split()[-1]
    named = cues.ENCOUNTER.fullmatch(last_word) or last_word.lower() in (
        "table",
        "treasure",
        "loot",
    )
    header = DIE.fullmatch(text.strip("()")) or is_header([text])
    return bool(text.endswith(":") or header or (named and not die and len(text.split()) < 5))


def _reads_as_prose(texts: list[str], *, spaced: bool) -> bool:
    wraps = sum(len(a) > 45 and a[-1] not in ".!?)" and b[0].islower() for a, b in pairwise(texts))
    sentences = sum(text.endswith((".", "!", "?", ":")) for text in texts)
    long = sum(len(text) > 120 or ". " in text for text in texts)
    few = len(texts) < 3 and sentences
    return bool(
        len(texts) < 2 or few or wraps > len(texts) / 4 or (spaced and long >= len(texts) / 3)
    )
