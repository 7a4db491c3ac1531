"""Restoring a backup so that it adds without destroying."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple
from zlib import crc32

from delveclock.formats.backup import read_backup
from delveclock.formats.documents import Settings
from delveclock.formats.log import read_chunk
from delveclock.formats.save import read_save, write_save
from delveclock.storage import keys
from delveclock.storage.bin import free_name
from delveclock.storage.history import pointed_at
from delveclock.storage.library import FIRST_GAME, SAMPLE_DUNGEON, Library
from delveclock.storage.naming import name_in, renamed
from delveclock.storage.pictures import pictures_to_keep
from delveclock.storage.sample import is_untouched, yield_name
from delveclock.storage.upgrade import upgrade
from delveclock.storage.versions import is_same, linked_id

_ROOM_TO_PLAY = 20_000  # characters, left free by a backup that does not all fit
_NO_PREFERENCES = ("game", "bin", "binned_at", "backed_up", "written", "sample_offered")


class Restored(NamedTuple):
    games: int
    dungeons: int
    damaged: int  # kept, though they cannot be opened
    drafts: int
    left_out: list[str]  # the keys of the games and dungeons for which there was no room
    pictures: dict[str, str]  # for the page to put back: those that some dungeon here names
    switched_to: str  # the name of the backup's game, if play has moved to it from another


class _Arrival(NamedTuple):
    """A game or a dungeon of the backup: its key here, and what must be written for it."""

    key: str
    writes: dict[str, str]


def restore_backup(library: Library, data: bytes) -> Restored:
    """What is already here is skipped, and what differs is added beside it."""
    backup = read_backup(data)
    source = Library(backup.documents)
    upgrade(source.documents)
    (game_id, current), arrivals = library.in_play(), _plan(library, source)
    wanted = _what_fits(library, source, arrivals)
    added = _add(library, source, wanted)
    switched_to = ""
    if added and not current.is_begun:
        _adopt_settings(library, source.settings)
        playing = wanted.get(keys.GAME + source.settings.game)
        if playing and playing.key in added and _id(playing.key) != game_id:
            if keys.GAME + FIRST_GAME not in (each.key for each in wanted.values()):
                library.drop_first_game()
            library.switch_to(_id(playing.key))
            switched_to = library.name_of(playing.key)
    saves = {i: save for i, save in library.saves().items() if keys.GAME + i in added}
    lengths = {game_id: save.log_length for game_id, save in saves.items()}
    library.change_settings(backed_up={**library.settings.backed_up, **lengths})
    sound = [key for key in added if key not in library.documents.problems]
    games = sum(key.startswith(keys.GAME) for key in sound)
    left_out = sorted(arrivals.keys() - wanted.keys())
    drafts = _add_drafts(library, source)
    named = pictures_to_keep(library) if backup.pictures else None
    pictures = {n: each for n, each in backup.pictures.items() if named is None or n in named}
    dungeons, damaged = len(sound) - games, len(added) - len(sound)
    return Restored(games, dungeons, damaged, drafts, left_out, pictures, switched_to)


def restore_displaced(library: Library) -> None:
    """Add this tab's copy of erased storage to what another has begun there, and play on in it."""
    source = Library(dict(library.documents.displaced))
    arrivals = _plan(library, source)
    _add(library, source, arrivals)
    _add_drafts(library, source)
    _adopt_settings(library, source.settings)
    if playing := arrivals.get(keys.GAME + library.own_game):
        library.resume(playing.key.removeprefix(keys.GAME))


def _documents(source: Library, prefix: str) -> Iterator[tuple[str, str]]:
    for key in source.documents.keys_under(prefix):
        yield key, source.documents.get(key) or ""


def _id(key: str) -> str:
    return key.removeprefix(keys.DUNGEON if key.startswith(keys.DUNGEON) else keys.GAME)


def _plan(library: Library, source: Library) -> dict[str, _Arrival]:
    """By the key that each has in the backup."""
    twins = _twins(library, source)
    plan = {
        key: _Arrival(twins[key], {}) if key in twins else _dungeon(library, source, key, raw)
        for key, raw in _documents(source, keys.DUNGEON)
    }
    moved = {_id(key): _id(each.key) for key, each in plan.items() if key != each.key}
    for key, raw in _documents(source, keys.GAME):
        save = source.save(_id(key))
        text = write_save(pointed_at(save, moved)) if save and moved else raw
        plan[key] = _game(library, source, key, text)
    return plan


def _twins(library: Library, source: Library) -> dict[str, str]:
    """Where each dungeon of the backup already is, as when a link brought it. No two share one."""
    twins: dict[str, str] = {}
    ours = library.dungeons()
    theirs = source.dungeons(binned=True) | source.dungeons()
    pairs = (
        (their_id, our_id)
        for their_id, listed in theirs.items()
        for our_id, own in ours.items()
        if own.identity == listed.identity or own.name == listed.name
    )
    for their_id, our_id in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
        key, home = keys.DUNGEON + their_id, keys.DUNGEON + our_id
        if key in twins or home in twins.values():
            continue
        if library.documents.get(home) == source.documents.get(key) or (
            (held := library.dungeon(our_id))
            and (dungeon := source.dungeon(their_id))
            and is_same(held, dungeon, ids_too=True)
        ):
            twins[key] = home
    return twins


def _placed(library: Library, key: str, raw: str, *, is_namesake: bool = False) -> _Arrival:
    """Under a key that is free, or that holds it already.

    The same document always tries the same keys, so restoring twice adds nothing.
    """
    get, mark = library.documents.get, f"{crc32(raw.encode(errors='replace')):08x}"
    if get(key) in (None, raw) and not is_namesake:
        return _Arrival(key, {} if get(key) == raw else {key: raw})
    places = (f"{key}-{mark}-{n}" for n in count(1))
    place = next(p for p in places if get(p) in (None, renamed(key, raw, library.name_of(p))))
    name = free_name(library, key, f"{name_in(key, raw)} (restored)")
    return _Arrival(place, {place: renamed(key, raw, name)} if get(place) is None else {})


def _dungeon(library: Library, source: Library, key: str, raw: str) -> _Arrival:
    here = library.documents.get(key)
    if here is not None and here != raw and source.dungeon(_id(key)):
        if library.dungeon(_id(key)) == source.dungeon(_id(key)):  # however each was deflated
            return _Arrival(key, {})
        if library.dungeon(_id(key)) is None:
            # The good one takes the id that games know, and the unreadable one is kept beside it.
            return _Arrival(key, {keys.DUNGEON + keys.new_id(): here, key: raw})
        if _id(key) == SAMPLE_DUNGEON and key not in source.settings.bin and is_untouched(library):
            return _Arrival(key, {key: raw})
    return _placed(library, key, raw)


def _game_placed(library: Library, source: Library, key: str, raw: str) -> _Arrival:
    """It takes the place of a first visit's game, or of its own link's, if that is untouched."""
    get, is_first = library.documents.get, _id(key) == FIRST_GAME
    home, linked = key, ""
    if get(key) != raw and source.save(_id(key)):
        linked = keys.GAME + linked_id(read_save(raw).game)
    if linked and get(linked) and source.documents.get(linked) is None:
        home = linked
    here = library.save(_id(home))
    if (is_first or home == linked) and here and here.revision == 1 and get(home) != raw:
        return _Arrival(home, {home: raw})
    name = name_in(key, raw)
    is_namesake = is_first and get(home) is None and free_name(library, key, name) != name
    return _placed(library, home, raw, is_namesake=is_namesake and bool(name))


def _game(library: Library, source: Library, key: str, raw: str) -> _Arrival:
    documents, arrival = library.documents, _game_placed(library, source, key, raw)
    for old, sealed in _documents(source, prefix := keys.log_prefix(_id(key))):
        chunk = keys.log_prefix(_id(arrival.key)) + old.removeprefix(prefix)
        if documents.get(chunk) != sealed and not documents.load(chunk, read_chunk):
            arrival.writes[chunk] = sealed
    return arrival


def _what_fits(
    library: Library, source: Library, arrivals: dict[str, _Arrival]
) -> dict[str, _Arrival]:
    """Games come first, each with its dungeon. The rest is still safe in the file."""

    def fit(chosen: Mapping[str, _Arrival], spare: int) -> bool:
        writes = {key: raw for each in chosen.values() for key, raw in each.writes.items()}
        return library.documents.has_room(writes, spare)

    if library.documents.blocked or fit(arrivals, 0):
        return arrivals
    chosen = {key: each for key, each in arrivals.items() if not each.writes}
    theirs, saves = source.settings, source.saves()
    for key in sorted(
        arrivals,
        key=lambda k: (k != keys.GAME + theirs.game, k in theirs.bin, k.startswith(keys.DUNGEON)),
    ):
        save = saves.get(key.removeprefix(keys.GAME))
        needed = {key, keys.DUNGEON + save.game.dungeon if save else key} & arrivals.keys()
        more = chosen | {each: arrivals[each] for each in needed}
        if key not in chosen and fit(more, _ROOM_TO_PLAY):
            chosen = more
    return chosen


def _add(library: Library, source: Library, arrivals: Mapping[str, _Arrival]) -> set[str]:
    """The keys of what is new, mended, or back from the bin."""
    added, documents, theirs = set(), library.documents, source.settings
    for old, (key, writes) in arrivals.items():
        is_new = documents.get(key) is None or (key in writes and key.startswith(keys.GAME))
        for each, raw in writes.items():
            documents.put(each, raw)
            documents.problems.pop(each, None)
        (library.save if key.startswith(keys.GAME) else library.dungeon)(
            _id(key)
        )  # notes a problem
        if writes or (key in library.settings.bin and old not in theirs.bin):
            added.add(key)
        if old not in theirs.bin:
            library.restore(key)
        elif is_new and key not in library.settings.bin:
            when = {key: theirs.binned_at[old]} if old in theirs.binned_at else {}
            ours = library.settings
            library.change_settings(bin=(*ours.bin, key), binned_at={**ours.binned_at, **when})
    yield_name(library, (library.name_of(k) for k in added if _id(k) != SAMPLE_DUNGEON))
    if added and documents.get(keys.EDITS) is None:
        documents.put(keys.EDITS, source.documents.get(keys.EDITS))
    return added


def _add_drafts(library: Library, source: Library) -> int:
    ours = library.drafts.under()
    new = {key: text for key, text in source.drafts.under().items() if text and key not in ours}
    library.drafts.change(new)
    return len(new)


def _adopt_settings(library: Library, theirs: Settings) -> None:
    """Only where nothing has been chosen here, so that a hidden number stays hidden."""
    ours, blank = vars(library.settings), vars(Settings())
    unset = (name for name in blank if name not in _NO_PREFERENCES and ours[name] == blank[name])
    library.change_settings(**{name: getattr(theirs, name) for name in unset})
