"""Format 1's documents: games with their logs and undo, the editor's steps, and drafts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

from delveclock.authoring.house_rules import Sheet, cells_of
from delveclock.formats.documents import unwrap, wrap
from delveclock.formats.dungeon_document import (
    Edit,
    Kept,
    Standing,
    mark_of,
    parts_of_dungeon,
    write_edits,
    write_kept,
)
from delveclock.formats.log import inflate_chunk, write_chunk
from delveclock.formats.mapping import dump_json, from_data, load_json
from delveclock.formats.migrations.format_1 import OldDungeon, read_game, reading
from delveclock.formats.save import Save, new_save, read_save, write_move, write_save
from delveclock.formats.steps import History, Parts, steps_through
from delveclock.rules.action import ClockEvent, Face
from delveclock.rules.errors import DelveclockError, FormatError, require
from delveclock.rules.events import (
    Acted,
    ClockPut,
    ClockRolled,
    DieStepped,
    Drawn,
    EffectChanged,
    Entered,
    Event,
    FaceRolled,
    Found,
    Happened,
    Hauled,
    Noted,
    PileChanged,
    Progress,
    Rested,
    Said,
    Time,
    Treasure,
    TreasureDiceSet,
)
from delveclock.rules.moves import effects, exploring, referee, treasure_dice
from delveclock.rules.phrases import whole_number
from delveclock.rules.turn import Move

Dungeons = Callable[[str], OldDungeon]

_BLANK_EVENT: tuple[Any, ...] = ("", "", 0, 0, 0, [], "", "")
_TYPES = list(map(type, _BLANK_EVENT))
_FORMS = {
    "table.calls.note": "note",
    "table.calls.roll_dice": "dice",
    "table.calls.travel": "travel",
    "table.calls.wait": "wait",
    "table.by_hand.set_clock": "clock",
    "table.effects.begin": "effect",
    "table.effects.set_left": "effect left",
    "table.haul.add": "haul",
    "table.haul.claim": "claim",
    "table.party.add_member": "member",
    "table.stock.write_in": "write in",
    "shelves.games.rename": "game name",
    "shelves.dungeons.rename": "dungeon name",
    "shelves.dungeons.open_pasted_link": "link",
    "importer.corrections.save_row": "import row",
}


def unwrap_1(raw: str, *parts: str) -> list[Any]:
    require(load_json(raw).get("v") == 1, "It is not of format 1.")
    return unwrap(raw, *parts, oldest=1)


def _event(data: Any) -> Event:
    require(
        list(map(type, data)) == _TYPES[: len(data)], "The log has an event that cannot be read."
    )
    data = [*data, *_BLANK_EVENT[len(data) :]]
    kind, text, value, before, sides, faces, working, hidden = data
    match kind:
        case "new_dungeon" | "procedure" | "party" | "revealed":
            return Said(text, kind)
        case "moved" | "restocked" | "note":
            return Noted(hidden, kind)
        case "entered":
            return Entered(text, value, sides)
        case "time" | "left":
            return Time(value, kind)
        case "action":
            is_room = working == "new_room" or "known room" in text.lower()
            return Acted(text, working, value * is_room)
        case "counted" | "stopped":
            return Progress(value, before, text or "uses", kind)
        case "clock":
            return ClockRolled(sides, faces, before, value)
        case "bounced" | "clock_set" | "over":
            return ClockPut(value, kind)
        case "face":
            return FaceRolled(sides, faces, text, working)
        case "die":
            return DieStepped(text, before, sides, text != "Underworld die")
        case "rested":
            return Rested(value, before)
        case "shadowing" | "omen" | "encounter" | "redrawn" | "rolled" | "follow_up":
            return Drawn(hidden, working, text, kind=kind)
        case "began" | "marked" | "effect_set" | "ended":
            return EffectChanged(text, hidden, value, working, faces, kind)
        case "treasure":
            return Treasure(before, sides)
        case "treasure_dice_set":
            return TreasureDiceSet(faces)
        case "found":
            return Found(text, sides, faces, hidden, working)
        case "claimed" | "dropped":
            return Hauled(text, value, "", kind=kind)
        case "degenerated" | "pile_set":
            return PileChanged(hidden, before, value, kind)
    return Happened(kind)


def _entry(data: Any) -> str:
    return dump_json([_event(event) for event in data])


def migrate_chunk(raw: str) -> str:
    with reading():
        return write_chunk(map(_entry, inflate_chunk(*unwrap_1(raw, "log"))))


def _game_data(parts: Mapping[str, Any]) -> Any:
    data: dict[str, Any] = {"wear": {}, "haul": []}
    for name, part in sorted(parts.items(), key=lambda pair: pair[0] != "delve/state"):
        field, slash, rest = name.partition("/")
        if not slash:
            data[name] = part
        elif field == "haul":
            data[field] += part
        else:
            data.setdefault(field, {}).update(part if name == "delve/state" else {rest: part})
    data["haul"].sort(key=lambda find: find.get("serial", 0))
    return data


def migrate_save(raw: str, dungeons: Dungeons, short_activity: int) -> str:
    with reading():
        revision, parts, chunks, log, undo, redo, again = unwrap_1(
            raw, "revision", "game", "chunks", "log", "undo", "redo", "again"
        )
        save = new_save(read_game(_game_data(parts), dungeons))

        def onward(steps: list[tuple[Any, str]]) -> Iterator[tuple[Parts, str]]:
            held, then = parts, save
            for patch, note in reversed(steps):
                held = {name: part for name, part in (held | patch).items() if part is not None}
                then = then.holding(read_game(_game_data(held), dungeons))
                yield then.parts, note

        history = History(
            steps_through(save.parts, onward([(patch, "0") for patch in undo])),
            steps_through(save.parts, onward([(patch, _entry(entry)) for patch, entry in redo])),
        )
        move = _again(again, dungeons(save.game.dungeon), short_activity)
        texts = tuple(map(_entry, log))
        new = write_save(
            Save(save.game, save.parts, revision, chunks, texts, history, write_move(move))
        )
    read_save(new)
    return new


def _again(again: str, here: OldDungeon, minutes: int) -> Move | None:
    """Format 1 kept the tap, by its handler's name."""
    with suppress(DelveclockError, LookupError, ValueError):
        name, arg, _, fields = load_json(again)
        numbers = [int(word) for word in arg.split() if word.lstrip("-").isdecimal()]
        match name:
            case "table.pad.act":
                return exploring.act(arg, minutes)
            case "table.calls.travel":
                return exploring.travel(whole_number(fields["rooms"], ""), minutes)
            case "table.calls.wait":
                return exploring.wait(whole_number(fields["minutes"], ""))
            case "table.calls.roll_dice":
                return referee.roll_dice(fields.get("dice", arg))
            case "table.calls.roll_table" | "table.stock.redraw":
                row = here.row_at(numbers[0], numbers[1]) if numbers[1:] else 0
                return referee.roll_table(here.table_id(numbers[0]), row)
            case "table.treasure.spend":
                return treasure_dice.spend(numbers[0], here.table_id(numbers[1]))
            case "table.effects.mark":
                return effects.mark_effect(numbers[0])
    return None


def migrate_dungeon(old: OldDungeon) -> str:
    standing = Standing(unsure=not old.is_sample)
    return write_kept(Kept(old.dungeon, parts_of_dungeon(old.dungeon), standing))


def migrate_edits(written: str, raw: str, dungeon_id: str, old: OldDungeon) -> str:
    """The editor's steps were splices of the document's text. `old` learns each version."""
    mark, _, data = written.partition(" ")
    require(mark == f"{crc32(raw.encode()):08x}-{len(raw)}", "The steps are for another text.")
    parts = parts_of_dungeon(old.dungeon)

    def onward(steps: list[Any]) -> Iterator[tuple[Parts, str]]:
        text = raw
        for step in reversed(steps):
            splice, view = step["splice"], step["view"].split()
            text = text[: splice["head"]] + splice["middle"] + text[len(text) - splice["tail"] :]
            version = parts_of_dungeon(old.version(*unwrap_1(text, "dungeon")))
            place = str(old.table_id(int(view[0]))) if view else ""
            yield version, dump_json(Edit(from_data(str, step["what"]), place))

    with reading():
        history = History(*(steps_through(parts, onward(steps)) for steps in load_json(data)))
    return write_edits((mark_of(dungeon_id, parts), history))


def migrate_drafts(drafts: Mapping[str, str], dungeons: Dungeons, in_play: str) -> str:
    new = {}
    for key, text in drafts.items():
        with suppress(FormatError), reading():
            parts, text = _draft(key.split("|"), text, dungeons, dungeons(in_play))
            new["".join(f"{part}|" for part in parts)] = text
    return wrap("drafts", new)


def _draft(
    key: list[str], text: str, dungeons: Dungeons, here: OldDungeon
) -> tuple[list[Any], str]:
    match key:
        case ["importer", field]:
            return ["import", field], text
        case ["house_rules", dungeon_id, ""]:
            return ["house rules", dungeon_id], dump_json(_sheet(load_json(text)))
        case ["editor", dungeon_id, table, field, which]:
            return [
                "editor",
                dungeon_id,
                _field(dungeons(dungeon_id), int(table), field),
                which,
            ], text
    form, arg, field = key
    if _FORMS[form] == "claim":
        arg = str(here.pile_id(int(arg)))
    elif _FORMS[form] == "write in":
        table, index = arg.split()
        arg = str(here.row_at(int(table), int(index)))
    return [_FORMS[form], arg, field], text


def _sheet(old: Sheet) -> Sheet:
    """House rules as typed. Format 1 named no engine, and had its shadowing as a setting."""
    (rules,) = old["rules"]
    rules["engine"] = "Countdown" if "start" in rules else "EventDie"
    at = rules.pop("shadowing", "").strip()
    events = [cells_of(ClockEvent("omen")) | {"at": at}] * (at not in ("", "0"))
    faces = [cells_of(Face()) | cells for cells in old["faces"]]
    return old | {"faces": faces, "events": events, "haven": [], "combat": []}


def _field(old: OldDungeon, table: int, field: str) -> str:
    if "-" not in field:
        return f"{old.table_id(table)}_{field}" if table else field
    part, number, name = field.split("-")
    if part in ("rows", "reserve"):
        return f"{old.row_at(table, int(number), part)}_{name}"
    return f"{old.zones[int(number)] if part == 'zones' else old.pile_id(int(number))}_{name}"
