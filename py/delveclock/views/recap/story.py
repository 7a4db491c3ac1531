"""What happened in a stretch of play, and where, without its bookkeeping."""

from collections.abc import Container, Iterator
from typing import NamedTuple, cast

from delveclock.formats.log import LOST_ENTRY
from delveclock.rules.events import ENDINGS, OMENS, Arrived, Drawn, Ending, Entry, Event, Noted
from delveclock.rules.moves.notes import titled
from delveclock.rules.phrases import count, span
from delveclock.rules.public import first_sight
from delveclock.rules.public_rooms import name_told
from delveclock.views.recap.meetings import Meeting, told_together
from delveclock.views.recap.settling import what_stood
from delveclock.views.recap.stretch import Stretch
from delveclock.views.recap.whereabouts import Whereabouts, arrival_in
from delveclock.views.reckoning import reckoning
from delveclock.views.scene import Scene
from delveclock.views.secrecy import public, without_numbers
from delveclock.views.wording import gravest, sentence, with_worth

_OF_NO_PLACE = ("night", "haven", "new_dungeon", "moved", "note", "split")
_TOLD = (*_OF_NO_PLACE, "entered", "left", "dropped")
_OF_A_MEETING = ("encounter", "redrawn", "revealed", "over", "faced", *ENDINGS)
_RESTS = ("rested", "breather")
_FELT = ("text", "duration")  # an omen or an encounter tells of itself


class StoryLine(NamedTuple):
    time: str
    kind: str
    text: str
    place: str = ""


class _Place(NamedTuple):
    name: str = ""
    room: int = 0  # tells apart two of one name


_UNNAMED = _Place()


class Telling:
    """A stretch as the referee knows it, or else as the players do."""

    def __init__(
        self, scene: Scene, stretch: Stretch, *, spoilers: bool, but_notes: Container[int] = ()
    ) -> None:
        self.spoilers = spoilers
        # A recap of the delve in hand would give away the clock that the players' screen hides.
        self.blurred = scene.settings.hide_number and stretch.current and not spoilers
        self.stood = what_stood([*_as_they_stand(scene, stretch, but_notes)])
        self.known = [*map(self._as_known, self.stood)]
        self.reckoning = reckoning(self.known)
        self.began_in = next(filter(None, map(arrival_in, stretch.before(scene.log))), None)
        shown = (scene.layout.rooms.get(each) for each in scene.explored.shown if not spoilers)
        self._names = {r.id: name_told(r, scene.dungeon) for r in shown if r}
        self._whereabouts = Whereabouts(scene)

    def _as_known(self, entry: Entry) -> Entry:
        entry = entry if self.spoilers else public(entry)
        return without_numbers(entry) if self.blurred else entry

    def _place(self, arrival: Arrived | None) -> _Place:
        """As it is now called. The referee's has the log's title for one that has gone."""
        if not arrival or not arrival.room:
            return _UNNAMED
        if len(rooms := self._whereabouts.rooms_of(arrival)) != 1:
            return _Place(arrival.room, arrival.room_id) if self.spoilers else _UNNAMED
        name = rooms[0].title if self.spoilers else self._names.get(rooms[0].id)
        return _Place(name, rooms[0].id) if name else _UNNAMED

    def story(self, *, brief: bool = False) -> list[StoryLine]:
        """A `brief` one has no omens or rests, and no more of a creature than its name."""
        story = _Story(timed=not self.blurred, veiled=not self.spoilers)
        finds = iter(self.reckoning.found)
        story.place = self._place(self.began_in)
        for whole, entry in zip(self.stood, self.known, strict=True):
            story.minutes += sum(event.minutes for event in entry if event.kind == "time")
            if arrival := arrival_in(whole):
                story.arrive(self._place(arrival), arrival.new)
            for event in entry:
                if event.kind == "action" and event.role == "new_room":
                    story.arrive(_UNNAMED, event.rooms)
                elif event.kind == "moved" and arrival:  # the room says where they are
                    continue
                elif event.kind in ("found", "claimed"):
                    story.tell("found", f"Treasure: {with_worth(next(finds)).removesuffix('.')}.")
                elif event.kind in _OF_A_MEETING:
                    _follow(story, event, spoilers=self.spoilers, brief=brief)
                elif words := _words(event) or (not brief and _aside(event, entry)):
                    story.tell(event.kind, words, gravest((event,)))
        return story.finished()


def _as_they_stand(scene: Scene, stretch: Stretch, but_notes: Container[int]) -> Iterator[Entry]:
    """With each note as it now reads, an open encounter as it stands, and no hours for a night."""
    changed = {note.id: note for note in scene.game.notes}
    for place, entry in enumerate(stretch.entries, stretch.start):
        if entry[0].kind == "night":
            yield tuple(event for event in entry if event.kind != "time")
        elif entry[0].kind == "left":  # an encounter that they walked out of came first
            yield tuple(sorted(entry, key=lambda event: event.kind != "faced"))
        elif not (note := changed.get(place)) or entry[0].kind != "note":
            yield entry
        elif note.text and note.id not in but_notes:
            yield (Noted(titled(note, scene.layout), "note"),)
    if scene.encounter and not stretch.later:
        yield (scene.encounter.faced,)


def _words(event: Event) -> str:
    if event.kind == "haven":
        return event.text
    return sentence(event) if event.kind in _TOLD else ""


def _aside(event: Event, entry: Entry) -> str:
    """The referee's own rolls come first in their entries, and are no part of the story."""
    if event.kind == "face" or event.kind == "landed":
        return event.text * (event.outcome in _FELT)
    if event.kind == "combat" and event.outcome in _FELT and event.text:
        return f"In the fight: {event.text}"
    if isinstance(event, Drawn) and event.kind in OMENS:
        return sentence(event._replace(text=""))
    if event.kind == "rolled" and event is not entry[0]:
        return event.text
    return "The party rests." * (event.kind in _RESTS)


def _follow(story: "_Story", event: Event, *, spoilers: bool, brief: bool) -> None:
    """An event of an encounter's."""
    if event.kind == "encounter" or event.kind == "redrawn":
        story.close_meeting()
        story.meeting().who = (brief and first_sight(event.text)) or event.text
    elif event.kind == "revealed" and not spoilers:
        story.meeting().who = event.text
    elif event.kind == "faced":
        met, who = story.meeting(), event.who or event.shown
        met.who = (who or met.who) if brief else (met.who or who)
        met.toll = event.toll or event.shown_toll
        story.close_meeting()
    elif event.kind in ENDINGS:
        story.meeting().ending = cast("Ending", event.kind)
    else:
        story.meeting()


def _explored(rooms: list[_Place]) -> str:
    names = [room.name for room in rooms if room.name]
    if unnamed := rooms.count(_UNNAMED):
        names.append(count(unnamed, "other room" if names else "new room"))
    return f"Explored {' and '.join(filter(None, (', '.join(names[:-1]), names[-1])))}."


class _Story:
    """A `veiled` one has rooms with no name, which are counted together."""

    def __init__(self, *, timed: bool, veiled: bool) -> None:
        self.minutes, self.place, self._timed, self._veiled = 0, _UNNAMED, timed, veiled
        self._lines: list[StoryLine] = []
        self._explored: list[_Place] = []  # since the last line
        self._explored_at = 0
        self._roaming: tuple[int, list[_Place]] | None = None  # the line that more rooms join
        self._has_named = False  # a room, on this delve
        self._meetings: dict[int, Meeting] = {}  # by line
        self._open: Meeting | None = None
        self._nights = 0

    def _add(self, minutes: int, look: str, text: str, place: str = "") -> None:
        self._lines.append(StoryLine(span(minutes) * self._timed, look, text, place))

    def arrive(self, place: _Place, new: int) -> None:
        self.place = place
        if new:
            self._explored_at = self._explored_at if self._explored else self.minutes
            self._explored += [*[_UNNAMED] * (new - 1), place]

    def _tell_explored(self) -> None:
        rooms, self._explored = self._explored, []
        is_named = any(room.name for room in rooms)
        if rooms and self._veiled and self._roaming and not is_named:
            at, earlier = self._roaming
            earlier += rooms
            self._lines[at] = self._lines[at]._replace(text=_explored(earlier))
        elif rooms:
            self._roaming, self._has_named = (len(self._lines), rooms), self._has_named or is_named
            self._add(self._explored_at, "none", _explored(rooms))

    def tell(self, kind: str, text: str, look: str = "treasure") -> None:
        place = self.place.name * (kind not in _OF_NO_PLACE)
        if place and self._explored[-1:] == [self.place]:  # this line names it
            self._explored.pop()
        if kind != "entered":
            self._tell_explored()
        if place or kind == "left":
            self._roaming, self._has_named = None, kind != "left"
        elif self._veiled and self._has_named and kind not in _OF_NO_PLACE:
            place = "Elsewhere"  # or it would seem to be in the last room that was named
        self._nights = self._nights + 1 if kind == "night" else 0
        if self._nights > 1:
            self._lines.pop()
            text = f"{self._nights} nights on the surface."
        elif self._lines and text == self._lines[-1].text == sentence(LOST_ENTRY[0]):
            return
        self._add(self.minutes, look, text, place)
        self.place = _UNNAMED if kind == "left" else self.place

    def meeting(self) -> Meeting:
        """The open one. If it was met before this stretch, it is told here all the same."""
        if self._open is None:
            self.tell("encounter", "", "encounter")
            self._open = self._meetings[len(self._lines) - 1] = Meeting(room=self.place.room)
        return self._open

    def close_meeting(self) -> None:
        self._open = None

    def finished(self) -> list[StoryLine]:
        """Nameless encounters that follow each other in one place share a line."""
        self._tell_explored()
        told: list[tuple[StoryLine, list[Meeting]]] = []
        for at, line in enumerate(self._lines):
            met = self._meetings.get(at)
            run = told[-1][1] if told and told[-1][0].place == line.place else []
            if met and run and met.is_nameless and run[0].is_nameless and met.room == run[0].room:
                run.append(met)
            else:
                told.append((line, [met] if met else []))
        return [line._replace(text=told_together(run)) if run else line for line, run in told]
