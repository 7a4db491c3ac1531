"""What tells a key from hooks, rumours, chapters and tables, and how much each sign weighs."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from statistics import median

from delveclock.authoring.ranges import DIE, USUAL_SIDES
from delveclock.importing.judging.proposal import SURE, Evidence, Proposal
from delveclock.importing.keys import cues
from delveclock.importing.keys.runs import Run, number_of, runs_in
from delveclock.importing.keys.starts import Start, bare_title
from delveclock.importing.outline.block import Block
from delveclock.importing.outline.sections import is_title, title_above
from delveclock.rules.validator import check_counts

LOOKS_LIKE_ANY_LIST = Evidence(-2, "little sets it apart from any other list")
CALLED_ROOMS = Evidence(4, "its entries are called rooms or areas")
CALLED_THE_KEY = Evidence(4, "its heading calls it the key, or the rooms")
UNDER_A_KEY = Evidence(2, "its heading speaks of rooms or a level")
STANDS_OUT = Evidence(1, "its numbers are headings, or in bold")
TITLED = Evidence(2, "its entries are titles, with text below them")
LETTERED = Evidence(2, "its keys are a letter and a number")
NAMED_AS_PLACES = Evidence(3, "its entries are named as places")
ALL_PLACES = Evidence(2, "nearly every name is a place's")
TELLS_OF_PLACES = Evidence(2, "its entries tell of walls, doors and rooms")
OF_A_SITE = Evidence(5, "it is headed by a site's name, and tells of what stands there")
FITS_NO_DIE = Evidence(2, "no die has as many faces as it has entries")
MANY_AND_FULL = Evidence(2, "it has many entries, each with some text")
SET_OUT_AS_ROOMS = Evidence(3, "its entries have text to read aloud, or a line of exits")
NO_PLACES = Evidence(-2, "its entries do not sound like places")
UNDER_ANOTHER_TITLE = Evidence(-5, "its heading says that it is something else")
UNDER_A_DIE = Evidence(-5, "a die is named above it")
COUNTS_CREATURES = Evidence(-3, "its entries start with dice, as a table's rows do")
CHAPTERS = Evidence(-5, "its entries sound like chapters")
BARE = Evidence(-2, "its entries have next to no text")
FEW = Evidence(-2, "it has very few entries")
ALONE = Evidence(-5, "it has only one entry")
FULLEST = Evidence(2, "it has more text than any other such list")
LATE_START = Evidence(-2, "its numbers do not start at 1")
UNNUMBERED = Evidence(-4, "its entries have no numbers")
HOLDS_ROOMS = Evidence(-12, "other rooms are keyed inside its entries")
WITHIN_THE_KEY = Evidence(-16, "it stands among other rooms")
AN_INDEX = Evidence(-16, "it seems to go over the key again")
ANOTHER_KEY = Evidence(-10, "it is not numbered along with the other rooms")
FILLS_GAPS = Evidence(6, "it has the numbers that the key skips")
LIKE_THE_KEY = Evidence(4, "it is written like the rest of the key")

_FARTHEST_LEVEL, _LONGEST_TITLE = 80, 60  # lines, and characters
_SAMPLE, _LINES, _CHARACTERS = 30, 8, 600


def propose_keys(blocks: Sequence[Block]) -> list[Proposal[Run]]:
    proposals = [
        Proposal(run, sorted({s.at for s in run}), [*_form(blocks, run), *_sense(blocks, run)])
        for run in runs_in(blocks)
    ]
    sizes = [0, *accumulate(len(block.text) for block in blocks)]

    def size(proposal: Proposal[Run]) -> int:
        return sizes[proposal.blocks[-1] + 1] - sizes[proposal.blocks[0]]

    likely = [each for each in proposals if each.score > 0 and each.found[0].key and each.found[2:]]
    if likely[1:]:
        fullest = max(likely, key=size)
        fullest.evidence = [*fullest.evidence, FULLEST]
    return proposals


def _form(blocks: Sequence[Block], run: Run) -> Iterator[Evidence]:
    first, number = run[0], number_of(run[0].key)
    title = bare_title(title_above(blocks, first.at))
    header = next(chain.from_iterable(blocks[first.at].rows or ()), "")
    # In "Encounter Areas" and "Room Contents", it is the rooms that count.
    is_key = cues.KEY.search(title) and not cues.NEVER_A_KEY.search(title)
    signs = {
        LOOKS_LIKE_ANY_LIST: True,
        CALLED_ROOMS: first.word not in ("", "encounter") or cues.KEY_COLUMN.fullmatch(header),
        CALLED_THE_KEY: cues.THE_KEY.fullmatch(title),
        UNDER_A_KEY: is_key,
        STANDS_OUT: first.key and first.form in ("heading", "bold"),
        TITLED: first.key and _are_titles(blocks, run),
        LETTERED: number.series.isupper() and len(run) > 1,
        UNDER_ANOTHER_TITLE: not is_key and cues.NOT_A_KEY.search(title),
        UNDER_A_DIE: DIE.search(header if first.form == "cell" else title),
        FEW: len(run) < 3,
        ALONE: len(run) < 2 and (first.form != "heading" or first.key.isalpha()),
        LATE_START: number.first > 2 and len(run) < 5 and not first.word and first.key != "I",
        UNNUMBERED: not first.key,
    }
    return (sign for sign, holds in signs.items() if holds)


def _sense(blocks: Sequence[Block], run: Run) -> Iterator[Evidence]:
    ends = [*(start.at for start in run[1:]), len(blocks)]
    texts = [
        _text(blocks, s.at, end, s.label[1]) for s, end in zip(run[:_SAMPLE], ends, strict=False)
    ]
    names = [start.label[0] for start in run[:_SAMPLE]]
    # A draft's rooms that are yet to be written say nothing either way.
    written = [pair for pair in zip(names, texts, strict=True) if cues.WORD.search("".join(pair))]
    names, texts = map(list, zip(*written, strict=True)) if written[1:] else (names, texts)

    def share(listed: list[str], holds: Callable[[str], object]) -> float:
        return sum(map(bool, map(holds, listed))) / len(listed)

    named = share(names, lambda name: cues.words_in(name) & cues.PLACES)
    told = share(texts, lambda text: cues.words_in(text) & cues.OF_PLACES)
    boxed = sum(b.aloud for s in run[:_SAMPLE] for b in blocks[s.at + 1 : s.at + 2])
    length = median(map(len, texts))
    title = bare_title(title_above(blocks, run[0].at))
    is_listed = run[0].form == "line" and len(run) > 4
    is_site = is_listed and told >= 0.3 and cues.words_in(title) & cues.SITES
    is_outlined = run[0].key and run[0].form == "heading" and named > 0.8
    signs = {
        NAMED_AS_PLACES: named >= 0.35,
        ALL_PLACES: named > 0.8 and not run[0].key,
        TELLS_OF_PLACES: told >= 0.45,
        OF_A_SITE: is_site,
        FITS_NO_DIE: is_site and len(run) not in USUAL_SIDES,
        MANY_AND_FULL: (len(run) > 4 and length > 70) or (len(run) > 2 and length > 150),
        SET_OUT_AS_ROOMS: share(texts, cues.EXITS.search) > 0.4 or 2 * boxed > len(texts),
        NO_PLACES: named + told < 0.25 and not run[0].word,
        COUNTS_CREATURES: share([s.name or s.rest for s in run[:_SAMPLE]], DIE.match) > 0.3,
        CHAPTERS: share(names, cues.CHAPTER.search) >= 0.25,
        BARE: length < 25 and not (run[0].word or is_outlined),
    }
    return (sign for sign, holds in signs.items() if holds)


def _text(blocks: Sequence[Block], at: int, end: int, first: str) -> str:
    below = blocks[at + 1 : min(end, at + _LINES)]
    return " ".join([first, *(block.text[:_CHARACTERS] for block in below)])[:_CHARACTERS]


def _are_titles(blocks: Sequence[Block], run: Run) -> bool:
    """Whether most are a key and a name, with their text set apart below."""
    titled = [
        len(blocks[start.at].text) < _LONGEST_TITLE
        and not (start.label[1] or blocks[start.at].text.endswith("."))
        and any(not block.wraps for block in blocks[start.at + 1 : after.at][:1])
        and sum(len(block.text) for block in blocks[start.at + 1 : after.at][:_LINES])
        > _LONGEST_TITLE
        for start, after in pairwise(run[:_SAMPLE])
    ]
    return run[0].form == "line" and len(titled) > 1 and 3 * sum(titled) > len(titled)


def holds_rooms(run: Run, likely: Sequence[Start]) -> Iterator[Evidence]:
    """Lairs and levels may be numbered or lettered too. `likely` is the starts of likely keys."""
    first, last = (bisect_left(likely, (start.at,)) for start in (run[0], run[-1]))
    own = {start.at for start in run} if last > first else ()
    inner = [start for start in likely[first:last] if start.key and start.at not in own]
    is_counted = any(map(str.isdigit, run[0].key))
    each = 1 + is_counted + (is_counted and all(start.form == "line" for start in inner))
    if inner and len(inner) >= (len(run) - 1) * each + is_counted:
        yield HOLDS_ROOMS


class KeySoFar:
    """The runs that have been taken, the surest first. The rest are weighed beside them."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self.starts: list[Start] = []  # in the outline's order
        self._best: Start | None = None
        self._within = bytearray(len(blocks))
        self._names: dict[str, str] = {}

    def take(self, run: Run) -> None:
        check_counts(rooms=len(self.starts) + len(run))
        first, end = run[0].at, run[-1].at + 1
        self._within[first:end] = b"\1" * (end - first)
        self._best, self.starts = self._best or run[0], sorted(self.starts + run)
        self._names |= {start.key: start.label[0].casefold() for start in run if start.key}

    def weigh(self, proposal: Proposal[Run]) -> Iterator[Evidence]:
        if not (best := self._best):
            return
        run, first = proposal.found, proposal.found[0]
        titles = self._titles_above(first.at)
        is_level, is_alike = any(map(cues.LEVEL.search, titles)), first.style == best.style
        same_keys = [start for start in run if start.key in self._names]
        same_names = sum(self._names[s.key] == s.label[0].casefold() != "" for s in same_keys)
        is_told = is_level or any(map(cues.THE_KEY.fullmatch, titles[-1:])) or not same_keys
        is_told = is_told or (bool(titles) and proposal.score > 1)
        stands_out = first.form != "line" or first.word or (is_told and run[1:])
        leads_in = is_alike and 0 < best.at - run[-1].at < _LINES
        leads_in = leads_in and not any(map(is_title, self._blocks[run[-1].at + 1 : best.at]))
        is_lesser = best.key and (
            not first.key or (first.key.isalpha() > best.key.isalpha() and not leads_in)
        )
        # A second site may be keyed in another way than the first.
        is_titled = first.form == "heading" or TITLED in proposal.evidence
        is_site = titles and is_titled and run[2:] and proposal.score > SURE + 1
        if self._within.find(1, first.at, run[-1].at + 1) >= 0:
            yield FILLS_GAPS if not same_keys and all(map(self._fits, run)) else WITHIN_THE_KEY
        elif 2 * same_names > len(run) and not (is_level and is_alike):
            yield AN_INDEX
        elif is_lesser:
            yield AN_INDEX if first.form == "bold" and not first.key else ANOTHER_KEY
        elif is_alike and first.key and stands_out:
            yield LIKE_THE_KEY
        elif same_keys and not (is_level or is_site):
            yield ANOTHER_KEY

    def _fits(self, start: Start) -> bool:
        """Whether it is marked as a key is, and its number falls between its neighbours'."""
        at, number = bisect_left(self.starts, (start.at,)), number_of(start.key)
        before, after = ([number_of(s.key) for s in self.starts[i : i + 1]] for i in (at - 1, at))
        is_later = any(n.series == number.series and n.last < number.first for n in before)
        is_sooner = all(n.series != number.series or number.last < n.first for n in after)
        is_marked = number.series.isupper() or (
            start.mark and start.style == self.starts[at - 1].style
        )
        return bool(start.key and is_marked and is_later and is_sooner)

    def _titles_above(self, at: int) -> list[str]:
        """Since the last room."""
        farthest = max(at - _FARTHEST_LEVEL, 0)
        above = self._blocks[max(self._within.rfind(1, farthest, at) + 1, farthest) : at]
        return [bare_title(block.text) for block in above if is_title(block)]
