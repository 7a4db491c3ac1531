"""Putting what a link carries into the library, with no duplicate and nothing lost."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple
from zlib import crc32

from delveclock.formats.link import Shared
from delveclock.formats.mapping import dump_json, to_data
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game
from delveclock.storage import keys
from delveclock.storage.history import with_game
from delveclock.storage.library import Library
from delveclock.ui.screens.share.versions import same_contents, with_ids_of


class Match(NamedTuple):
    """What the library already has of a link's dungeon."""

    kind: Literal["new", "same", "changed", "binned"]
    dungeon_id: str = ""


def find_match(library: Library, shared: Shared) -> Match:
    dungeon, in_play = shared.dungeon, library.in_play()[1].game.dungeon
    name = dungeon.name.casefold()

    def namesakes(*, binned: bool) -> dict[str, Dungeon]:
        listed = sorted(library.dungeons(binned=binned).items(), key=lambda p: p[0] != in_play)
        return {
            dungeon_id: held
            for dungeon_id, summary in listed
            if name in (own := summary.name.casefold(), re.sub(r" \([0-9]+\)$", "", own))
            and (held := library.dungeon(dungeon_id))
            # A game points into its dungeon by id, so it can only join one that has those ids.
            and not (shared.game and with_ids_of(held, dungeon) != dungeon)
        }

    kept = namesakes(binned=False)
    found = (
        (Match("same", i) for i, held in kept.items() if same_contents(held, dungeon)),
        (Match("changed", i) for i, held in kept.items() if held.name.casefold() == name),
        (
            Match("binned", i)
            for i, d in namesakes(binned=True).items()
            if same_contents(d, dungeon)
        ),
    )
    return next((match for matches in found for match in matches), Match("new"))


def keep_dungeon(library: Library, dungeon: Dungeon, match: Match) -> str:
    """Its id in the library, where it now stands beside any other version."""
    if match.kind in ("same", "binned"):
        library.restore(keys.DUNGEON + match.dungeon_id)
        return match.dungeon_id
    taken = {summary.name for summary in library.dungeons().values()}
    return library.add_dungeon(replace(dungeon, name=_free_name(dungeon.name, taken)))


def update_dungeon(library: Library, dungeon_id: str, old: Dungeon, new: Dungeon) -> str:
    """Gives the id of the old version, which goes to the bin."""
    old_id = library.add_dungeon(old)  # first, so that it is stored before it is overwritten
    library.put_dungeon(dungeon_id, with_ids_of(old, new))
    if new.procedure != old.procedure:
        for game_id, save in (library.saves() | library.saves(binned=True)).items():
            game = save.game
            if game.dungeon == dungeon_id and game.delve and not game.procedure:
                # A delve keeps the rules that it began under.
                pinned, _ = with_game(save, replace(game, procedure=old.procedure))
                library.put_save(game_id, pinned)
    library.delete(keys.DUNGEON + old_id)
    return old_id


def keep_game(library: Library, game: Game, dungeon_id: str) -> str:
    """Its id in the library. Opened again, a link leads to the same game, as it now stands."""
    wear = {dungeon_id: game.wear[game.dungeon]} if game.dungeon in game.wear else {}
    game = replace(game, dungeon=dungeon_id, wear=wear)
    wanted_id, saves = f"link{crc32(dump_json(to_data(game)).encode()):08x}", library.saves()
    if wanted_id in saves:
        return wanted_id
    taken = {save.game.name for save in saves.values()}
    named = replace(game, name=_free_name(game.name or "The party", taken))
    return library.add_game(named, wanted_id)


def _free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name
