"""Splits Markdown or plain text into lines and grids of cells."""

import re

from delveclock.authoring.ranges import DIE
from delveclock.importing.tables.delimited import split_cells
from delveclock.importing.tables.webpage import Block, Grid, html_blocks

_FRONT_MATTER = re.compile(r"\s*---\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)---\n")
_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_HTML = re.compile(r"(?is)(<table\b.*?(?:</table>|\Z)|<ol\b.*?(?:</ol>|\Z))")
_QUOTE = re.compile(r"(?m)^ {0,3}(?:>(?![=\d]) ?)+")
_RULER = re.compile(r"[\s|+:=─┼├┤┌┐└┘┬┴—–-]+")
_CELL = re.compile(r"((?:\[\[[^\[\]]{0,200}+\]\]|`[^`]{0,200}+`|\\.?|[^|\\])*+)\|")
_GAP = re.compile(" {2,}")
_NUMBERED = re.compile(r"\s*(?:[-*+] |\d+[.)] |#+ )")


def front_matter(text: str) -> tuple[str, str]:
    """The title that the front matter gives, and the text after it."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return "", text
    title = re.search(r"(?mi)^title: *(.*)", match[1])
    return title[1].strip(" \"'") if title else "", text[match.end() :]


def markdown_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    text = _QUOTE.sub("", _COMMENT.sub("", text)).replace("│", "|")
    for i, part in enumerate(_HTML.split(text)):
        blocks += html_blocks(part) if i % 2 else _text_blocks(part.split("\n"))
    return blocks


def _is_ruler(line: str) -> bool:
    return bool(_RULER.fullmatch(line)) and any(mark in line for mark in "-=─—")


def pipe_cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    if not line.endswith("|") or line.endswith("\\|"):
        line += " |"
    if "[[" in line or "\\" in line or "`" in line:
        return _CELL.findall(line)
    return line.split("|")[:-1]


def _kind(line: str) -> str:
    """The separator, if this line may be part of a grid."""
    start = line.lstrip()[:2]
    if start.startswith("|") or (start in ("+-", "+=", "+:") and _is_ruler(line)):
        return "|"
    if _NUMBERED.match(line):
        return ""
    if "|" in line and len(pipe_cells(line)) > 1:
        return "|"
    return "\t" if line.strip().count("\t") > 1 else ""


def _tabs_for_alignment(lines: list[str]) -> None:
    """Under a die's header, columns that are lined up with spaces are columns all the same."""
    gaps = 0
    for i, line in enumerate(lines):
        tabbed, found = _GAP.subn("\t", line.strip()) if "  " in line else (line, 0)
        if found > 1 and DIE.fullmatch(tabbed.partition("\t")[0]) and "|" not in line:
            gaps = found
        elif found != gaps or not tabbed[:1].isdigit():
            gaps = 0
        if gaps:
            lines[i] = tabbed


def _text_blocks(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    _tabs_for_alignment(lines)
    kinds = [*map(_kind, lines), "", ""]
    start = 0
    while start < len(lines):
        kind, end = kinds[start], start + 1
        while kind and end < len(lines):
            # An empty line ends a grid only if a new one, or something else, comes after it.
            after = lines[end + 2] if end + 2 < len(lines) else ""
            carries_on = not lines[end].strip() and kinds[end + 1] == kind and not _is_ruler(after)
            if kinds[end] != kind and not carries_on:
                break
            end += 1
        run = lines[start:end]
        if len(run) == 1:
            blocks.append(run[0])
        elif kind == "\t":
            blocks.append(Grid(split_cells("\n".join(run), "\t")))
        else:
            blocks.append(_pipe_grid(run))
        start = end
    return blocks


def _pipe_grid(lines: list[str]) -> Grid:
    """In a grid with a border between all its rows, a row may take several lines."""
    bordered = sum(line.lstrip().startswith("+") for line in lines) > 3
    groups: list[list[list[str]]] = [[]]
    headed = False
    for line in lines:
        if _is_ruler(line) and (line.count("-") > 1 or len(groups) < 3 or "-" not in line):
            headed = headed or sum(map(bool, groups[:3])) == 1
            groups.append([])
        elif bordered:
            groups[-1].append(pipe_cells(line))
        else:
            groups.append([pipe_cells(line)])
    return Grid([_joined(group) for group in groups if group], headed)


def _joined(lines: list[list[str]]) -> list[str]:
    if len(lines) == 1:
        return lines[0]
    columns: dict[int, list[str]] = {}
    for cells in lines:
        for i, cell in enumerate(cells):
            columns.setdefault(i, []).append(cell)
    return [" ".join(parts) for parts in columns.values()]
