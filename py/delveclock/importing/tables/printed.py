"""What a printed page does to text: broken words, page numbers, headers and footers."""

import re

from delveclock.authoring.ranges import DIE
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.unnumbered_grid import is_header

_BROKEN = re.compile(r"(?<![\w-])([\w-]*+)(?<=\w[-‐])\n(?=([a-zà-ÿ][\w-]*+))")
# With no dictionary, a hyphen is the word's own only beside a part that usually takes one.
_FIRST_PARTS = re.compile(
    r"(?i)half|self|well|ill|non|semi|one|two|three|four|five|six|seven|eight|nine|many|long"
    r"|blood|bone|fire|iron|ice|rust|moth|man|were|would|dog|rat|bat|frog|snake|lizard"
)
_LAST_PARTS = re.compile(
    r"like|eyed|headed|legged|armed|handed|faced|haired|skinned|winged|tailed|horned|sized|shaped"
    r"|covered|filled|stained|soaked|ridden|infested|eaten|eating|eaters?|breathing|looking|bound"
    r"|clad|orcs?|el(?:f|ves)|m[ae]n|foot|feet|level|users?"
)
_ENDINGS = re.compile(
    r"(?:ed|er|[gtd]?ling|ing|y|ly|ness|less|ful|gle|tle|dle|teen|ty|age|ster|ticore)[sd]?"
)
_PAGE = re.compile(r"(?i)(?:page |p\. ?|- )?\d{1,4}(?: -| of \d+)?")
_BOOK = r"(?=.*[A-Z]{4})[A-Z][A-Z'’&:, -]{5,50}|(?:The|Chapter|Appendix)(?: [\w'’&:]+){1,7}"
_FOOTER = re.compile(rf"\d{{1,3}} (?:[|•·] )?(?:{_BOOK})|(?:{_BOOK}) (?:[|•·] )?\d{{1,3}}")
_SMALL_WORDS = ("of", "the", "and", "in", "on", "to", "a")


def mend_words(text: str) -> str:
    """Join the words that are broken over two lines."""

    def mend(match: re.Match[str]) -> str:
        first, last = match[1][:-1], match[2]
        compound = _FIRST_PARTS.fullmatch(first) and not _ENDINGS.fullmatch(last)
        own = compound or _LAST_PARTS.fullmatch(last) or not (first + last).isalpha()
        return match[1] if own else first

    return _BROKEN.sub(mend, text).replace("\N{SOFT HYPHEN}\n", "")


def is_page_number(text: str) -> bool:
    return bool(_PAGE.fullmatch(text))


def is_column_header(text: str) -> bool:
    """Whether this is the line over a table's columns, such as "d6 Result"."""
    named = [word for word in text.split() if not DIE.fullmatch(word)]
    return not named or is_header(named)


def is_footer(line: Line) -> bool:
    """Whether this is a page's number beside the book's title, as in "14 THE SALT ABBEY"."""
    if line.bulleted or len(line.text) > 60 or not _FOOTER.fullmatch(line.text):
        return False
    return not any(word.islower() and word not in _SMALL_WORDS for word in line.text.split())
