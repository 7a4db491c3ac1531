"""Putting what a link or a file carries into the library, with no duplicate and nothing lost."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple
from zlib import crc32

from delveclock.authoring.own_pictures import pictures_of, with_only_pictures
from delveclock.authoring.revise import Revision
from delveclock.content.sample import SAMPLE
from delveclock.formats.dungeon_document import Edit, Kept, Standing
from delveclock.formats.mapping import dump_json, to_data
from delveclock.importing.source import Source
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.game import Game, wear_of
from delveclock.rules.ids import ids_of, text_id, with_ids
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import UniqueNames
from delveclock.storage import keys
from delveclock.storage.bin import put_back
from delveclock.storage.editing import change_dungeon, preview
from delveclock.storage.library import SAMPLE_DUNGEON, Library
from delveclock.storage.pictures import pictures_in_use
from delveclock.storage.sample import is_as_given, is_untouched, yield_name


class Origin(NamedTuple):
    """What a file has that a link has not."""

    address: str = ""  # that it was fetched from
    pictures: frozenset[str] = frozenset()  # the names of those that came in it


_BY_LINK = Origin()


def origin_of(sources: Sequence[Source]) -> Origin:
    return Origin("", frozenset(name for source in sources for name in source.pictures.split()))


def _unnumbered(name: str) -> str:
    return re.sub(r" \(?[0-9]+\)?$", "", name)


def checksum(dungeon: Dungeon) -> int:
    """Any edit changes it. Other ids do not, nor the number that sets it apart from a namesake."""
    plain = with_ids(replace(dungeon, name=_unnumbered(dungeon.name)), count(1))
    return crc32(dump_json(to_data(plain)).encode())


def _written_checksum(dungeon: Dungeon) -> int:
    """Without the pictures and pins, for which a lone level may have been made."""
    levels = dungeon.levels if any(level.name for level in dungeon.levels) else ()
    rooms = (replace(room, pin=(), level=room.level * bool(levels)) for room in dungeon.rooms)
    return checksum(_words(replace(dungeon, levels=levels, rooms=tuple(rooms))))


def is_rewritten(kept: Kept) -> bool:
    """Whether the referee has edited a fetched copy, beyond its name, pictures and pins."""
    return bool(kept.standing.source) and (
        _written_checksum(kept.dungeon) != kept.standing.as_written
    )


class Match(NamedTuple):
    """What the library already has of a dungeon."""

    kind: Literal["new", "same", "changed", "binned"]
    dungeon_id: str = ""  # for a new one, that of an untouched sample which gives way to it
    by_name: bool = False  # with no identity in common to go by
    others: tuple[str, ...] = ()  # every version that it could update, the likeliest first
    origin: Origin = _BY_LINK


def _words(dungeon: Dungeon) -> Dungeon:
    return with_ids(with_only_pictures(replace(dungeon, name="")), count(1))


def is_same(held: Dungeon, dungeon: Dungeon, *, ids_too: bool) -> bool:
    """Whatever each is called."""
    ids_agree = not ids_too or ids_of(held)[1:] == ids_of(dungeon)[1:]
    return ids_agree and _words(held) == _words(dungeon)


def find_match(
    library: Library,
    dungeon: Dungeon,
    chosen: str = "",
    origin: Origin = _BY_LINK,
    *,
    with_game: bool = False,
) -> Match:
    """A game knows its dungeon by ids, so it can only join a copy that will have those."""
    in_play, name = library.in_play()[1].game.dungeon, dungeon.name.casefold()

    brought = pictures_of(dungeon) & origin.pictures

    def is_sure(identity: int, standing: Standing) -> bool:
        return identity == dungeon.identity or "" != standing.source == origin.address

    def kin(*, binned: bool) -> dict[str, Dungeon]:
        ranked = []
        for dungeon_id, listed in library.dungeons(binned=binned).items():
            own = listed.name.casefold()
            namesake = name in (own, _unnumbered(own) * bool(listed.standing.rank))
            sure = is_sure(listed.identity, listed.standing)
            if listed.identity == SAMPLE.identity and not (sure or dungeon.rooms):
                continue  # the old sample has its name, and is no version of it
            if sure or (namesake and (listed.standing.unsure or not dungeon.identity)):
                ranked.append((sure, listed.standing.rank, dungeon_id == in_play, dungeon_id))
        held = {i: d for *_, i in sorted(ranked, reverse=True) if (d := library.dungeon(i))}
        return {i: d for i, d in held.items() if not with_game or _keeps_ids(library, i, dungeon)}

    def is_current(kept: Kept) -> bool:
        return is_same(kept.dungeon, dungeon, ids_too=with_game) or (
            is_as_fetched(kept.standing, dungeon, origin) and not is_rewritten(kept)
        )

    def same_among(held: dict[str, Dungeon]) -> str:
        pictured = (i for i, d in held.items() if brought <= pictures_of(d))
        return next((i for i in pictured if is_current(library.kept(i))), "")

    kept = kin(binned=False)
    if same := same_among(kept):
        return Match("same", same, origin=origin)
    is_spare = dungeon.identity == SAMPLE.identity and is_untouched(library)
    if is_spare:
        kept.pop(SAMPLE_DUNGEON, None)
    if chosen := chosen if chosen in kept else next(iter(kept), ""):
        by_name = not is_sure(kept[chosen].identity, library.kept(chosen).standing)
        return Match("changed", chosen, by_name, tuple(kept), origin)
    if same := same_among(kin(binned=True)):
        return Match("binned", same, origin=origin)
    return Match("new", SAMPLE_DUNGEON * is_spare, origin=origin)


def preview_update(
    library: Library, dungeon_id: str, dungeon: Dungeon, origin: Origin = _BY_LINK
) -> Revision:
    unsaved = count(2**52, 2**30)
    new = _as_it_arrives(library, dungeon, origin, but=dungeon_id)
    return preview(library, dungeon_id, new, lambda _: next(unsaved), update=True)


def _keeps_ids(library: Library, dungeon_id: str, dungeon: Dungeon) -> bool:
    """A game holds no level's id, but for a room added in play, which any level will take."""
    after = preview_update(library, dungeon_id, dungeon).after
    return ids_of(replace(after, levels=()))[1:] == ids_of(replace(dungeon, levels=()))[1:]


def _standing(library: Library, dungeon: Dungeon, match: Match) -> Standing:
    """The copy that came last from the sender is the one that their next version updates."""
    ranks = (library.kept(dungeon_id).standing.rank + 1 for dungeon_id in match.others)
    return _sourced(Standing(not dungeon.identity, max(ranks, default=0)), dungeon, match.origin)


def _sourced(standing: Standing, dungeon: Dungeon, origin: Origin) -> Standing:
    if not origin.address:
        return standing
    as_fetched, as_written = _checksums(dungeon, origin.pictures)
    return standing._replace(source=origin.address, as_fetched=as_fetched, as_written=as_written)


@last_result
def _checksums(dungeon: Dungeon, pictures: frozenset[str]) -> tuple[int, int]:
    """An arriving dungeon's, which each of its copies here is compared with."""
    return checksum(with_only_pictures(dungeon, pictures)), _written_checksum(dungeon)


def is_as_fetched(standing: Standing, dungeon: Dungeon, origin: Origin) -> bool:
    """Whether the file is as it was when this copy came from it."""
    return bool(origin.address) and _sourced(standing, dungeon, origin) == standing


def _as_it_arrives(library: Library, dungeon: Dungeon, origin: Origin, but: str = "") -> Dungeon:
    """Under a name that is free, and naming no picture that is not here."""
    unique = UniqueNames(listed.name for i, listed in library.dungeons().items() if i != but)
    here = pictures_in_use(library) | origin.pictures
    return with_only_pictures(replace(dungeon, name=unique(dungeon.name)), here)


def keep_dungeon(library: Library, dungeon: Dungeon, match: Match) -> str:
    """Its id in the library, where it now stands beside any other version."""
    if match.kind in ("same", "binned"):
        put_back(library, keys.DUNGEON + match.dungeon_id)
        kept = library.kept(match.dungeon_id)
        if match.origin.address and not is_as_given(kept.dungeon):
            standing = _sourced(kept.standing, dungeon, match.origin)
            library.put_kept(match.dungeon_id, kept._replace(standing=standing))
        return match.dungeon_id
    standing = _standing(library, dungeon, match)
    dungeon = replace(dungeon, identity=dungeon.identity or text_id(dungeon))
    if match.kind == "new" and match.dungeon_id:
        library.documents.put(keys.DUNGEON + match.dungeon_id, None)
        library.restore(keys.DUNGEON + match.dungeon_id)
        new = _as_it_arrives(library, dungeon, match.origin)
        return library.add_dungeon(new, match.dungeon_id, standing)
    if not dungeon.rooms:
        yield_name(library, [dungeon.name])
    return library.add_dungeon(_as_it_arrives(library, dungeon, match.origin), standing=standing)


def update_dungeon(library: Library, dungeon: Dungeon, match: Match) -> None:
    """The old version goes to the bin, since a large step of history does not outlast a reload."""
    dungeon_id = match.dungeon_id
    old, standing = library.kept(dungeon_id), _standing(library, dungeon, match)
    binned = keys.DUNGEON + library.add_dungeon(old.dungeon, standing=old.standing)
    library.delete(binned)
    new = _as_it_arrives(library, dungeon, match.origin, but=dungeon_id)
    change_dungeon(library, dungeon_id, new, Edit("Update to another version"), update=True)
    unsure = standing.unsure and old.standing.unsure
    standing = (standing if standing.source else old.standing)._replace(
        unsure=unsure, rank=standing.rank
    )
    library.put_kept(dungeon_id, library.kept(dungeon_id)._replace(standing=standing))
    documents = library.documents
    both = {key: documents.get(key) for key in (binned, keys.DUNGEON + dungeon_id)}
    if not (documents.blocked or documents.has_room(both)):
        raise RuleError(
            "There is no room for both versions, so yours is as it was. Make room first."
        )


def linked_id(game: Game) -> str:
    """The id that this game takes when it comes by a link."""
    game = replace(game, wear={game.dungeon: wear_of(game)})
    return f"link{crc32(dump_json(to_data(game)).encode()):08x}"


def keep_game(library: Library, game: Game, dungeon_id: str) -> str:
    """Its id in the library. Opened again, a link leads to the same game, as it now stands."""
    game = replace(game, dungeon=dungeon_id, wear={dungeon_id: wear_of(game)})
    wanted_id, saves = linked_id(game), library.saves()
    if wanted_id in saves:
        return wanted_id
    unique = UniqueNames(save.game.name for save in saves.values())
    return library.add_game(replace(game, name=unique(game.name or "The party")), wanted_id)
