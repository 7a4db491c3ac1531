"""Stand-ins for a localStorage that fails, and ways to write to a save and read it back."""

from delveclock.rules.moves import referee as moves
from delveclock.storage.library import Library, Log
from delveclock.ui.kit.taps import Tap


class PowerCut(BaseException):
    pass


class Fragile(dict):
    """Raises `fault` from the Nth write on."""

    writes_left, fault = float("inf"), OSError

    def __setitem__(self, key, value):
        self.writes_left -= 1
        if self.writes_left < 0:
            raise self.fault
        super().__setitem__(key, value)


class Blocked(dict):
    def refuse(self, *_):
        raise OSError

    get = __setitem__ = __iter__ = pop = refuse


class Cramped(dict):
    room = float("inf")

    def __setitem__(self, key, value):
        if size(self | {key: value}) > self.room:
            raise OSError
        super().__setitem__(key, value)

    def leave(self, characters):
        self.room = size(self) + characters
        return self


class Watched(dict):
    """Keeps what a crash after each write or delete would leave."""

    def __init__(self, documents):
        super().__init__(documents)
        self.states = []

    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        self.states.append(dict(self))

    def pop(self, key, default):
        super().pop(key, default)
        self.states.append(dict(self))


def size(store):
    return sum(len(key) + len(raw) for key, raw in store.items())


def restore(referee, text, encoding="utf-8"):
    referee.send(Tap("settings.screen.restore", data=text.encode(encoding)))
    return referee.message


def alerts(referee):
    return " ".join(alert.text for alert in referee.page.all(role="alert"))


def note(referee, text):
    referee.play(moves.note(text))


def whole_log(library, game_id):
    return Log(library.documents, game_id, library.save(game_id))[:]


def notes(store):
    library = Library(store)
    return [e[0].text for e in whole_log(library, library.in_play()[0]) if e[0].kind == "note"]
