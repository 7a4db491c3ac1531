"""What a tab works out once, and what it lets go of."""

import gc

from delveclock.formats.stamps import Stamped
from delveclock.rules.moves import referee as moves
from delveclock.storage import keys
from delveclock.storage.library import Library, Log
from referee import Referee


def test_the_game_in_play_follows_every_kind_of_change():
    store = Referee().store
    library, other = Library(store), Library(store)
    documents, first = library.documents, library.in_play()[0]
    checkpoint = documents.checkpoint()
    library.start_game(library.in_play()[1].game.dungeon)
    second = library.in_play()[0]
    assert second != first
    library.resume(first)
    assert library.in_play()[0] == first
    library.resume(second)
    assert library.in_play()[0] == second
    documents.roll_back(checkpoint)
    assert library.in_play()[0] == first

    other.delete(keys.GAME + first)
    other.start_game(library.in_play()[1].game.dungeon)
    other.documents.flush()
    documents.follow()
    assert library.in_play()[0] == other.in_play()[0] != first


def _entries_held():
    gc.collect()
    return sum(type(each) is Stamped for each in gc.get_objects())


def test_a_long_log_reads_backwards_and_is_let_go_of_as_play_goes_on():
    session = Referee().session
    for number in range(3000):
        session.play(moves.note(f"note {number}"))
    before = _entries_held()
    log = Log(session.documents, *session.library.in_play())
    assert [entry[0].text for entry in reversed(log)] == [f"note {n}" for n in range(3000)][::-1]
    assert _entries_held() > before + 2500
    for _ in range(128):
        session.play(moves.note("more"))
    assert _entries_held() < before + 1200
