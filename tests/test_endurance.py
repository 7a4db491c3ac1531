"""Random games that hold the rules' invariants. DELVECLOCK_ENDURANCE=50 runs 50 times as many."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from delveclock.formats.link import make_link, read_link
from delveclock.formats.validator import check_game
from delveclock.rules.dice import RandomDice
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Countdown
from delveclock.rules.table import Row
from delveclock.rules.turn import die_in_use, engine_of, wear_of
from delveclock.storage.backups import backup_of, restore_backup
from delveclock.storage.history import UNDO_STEPS
from delveclock.storage.library import Library
from delveclock.ui.kit.taps import Tap
from referee import Referee
from tapping import EFFORT, TYPED

small = st.integers(0, 5)
OTHER_TAPS = st.one_of(
    st.sampled_from(["leave", "sleep", "call_omen", "call_encounter"]).map(
        lambda name: Tap(f"table.pad.{name}")
    ),
    st.builds(lambda n: Tap("table.pad.go_to_zone", value=str(n)), small),
    st.builds(
        lambda t, n, name: Tap(f"table.stock.{name}", f"{t} {n}"),
        small,
        small,
        st.sampled_from(["strike", "bring_back", "use_reserve"]),
    ),
    st.builds(lambda n: Tap("table.haul.claim", str(n)), small),
    st.builds(lambda n: Tap("table.haul.drop", str(n)), small),
    st.builds(lambda n: Tap("table.party.set_rations", value=str(n)), small),
    st.just(Tap("table.party.add_member", fields={"name": "Ash"})),
    st.builds(lambda n: Tap("table.party.change_member", f"0 load {4 * n}"), small),
    st.just(Tap("table.effects.light", "Torch")),
    st.builds(
        lambda unit: Tap(
            "table.effects.begin",
            fields={"name": "Ward", "amount": "d6", "unit": unit, "lights": ""},
        ),
        st.sampled_from(["turns", "marks", "usage die"]),
    ),
    st.builds(lambda n: Tap("table.calls.travel", fields={"rooms": str(4 * n)}), small),
    st.builds(lambda n: Tap("table.calls.wait", fields={"minutes": str(40 * n)}), small),
    st.builds(
        lambda d, t: Tap("table.treasure.spend", f"{d} {t}"),
        st.sampled_from([4, 6, 8]),
        st.integers(-6, 5),
    ),
    st.builds(
        lambda name: Tap("table.by_hand.change_procedure", value=name),
        st.sampled_from(list(PRESETS)),
    ),
)


class Campaign(RuleBasedStateMachine):
    """Beside the app it keeps a plain list of whole games, which is what undo must match."""

    preset = ""

    @initialize(seed=st.integers(0, 999))
    def begin(self, seed):
        self.referee, self.past, self.future = Referee(seed=seed), [], []
        self.send(Tap("table.by_hand.change_procedure", value=self.preset))

    @property
    def session(self):
        return self.referee.session

    def send(self, tap):
        before, clock = self.session.save, self.session.game.delve and self.session.game.delve.clock
        self.referee.send(tap)
        after = self.session.save
        if after.log_length == before.log_length:
            assert after == before
            return
        self.past, self.future = [*self.past, before.game][-UNDO_STEPS:], []
        (entry,) = self.session.library.entries(
            self.session.game_id, before.log_length, after.log_length
        )
        self.check_rolls(entry, clock)

    def check_rolls(self, entry, clock):
        """Works the clock out again from the faces, by the rules as they are written."""
        simple = self.session.procedure.name == "Simple Mode"
        shadowings = 0
        for roll in (event for event in entry if event.kind == "clock"):
            assert roll.before == clock > 0
            for face in roll.faces:
                assert clock >= 0
                clock -= face
                if not simple and clock in (0, 3):
                    clock, shadowings = 3, shadowings + 1
            assert roll.value == max(clock, 0)
            assert set(roll.faces[:-1]) <= ({roll.sides} if not simple else set())
            assert simple or clock < 0 or roll.faces[-1] != roll.sides
        assert sum(event.kind == "shadowing" for event in entry) == shadowings
        assert sum(event.kind == "encounter" for event in entry) <= 1

    @rule(choices=st.lists(st.integers(0, 7), min_size=1, max_size=6))
    def explore(self, choices):
        for choice in choices:
            delve, actions = self.session.game.delve, self.session.procedure.actions
            if delve is None:
                self.send(Tap("table.pad.enter"))
            elif delve.encounter and choice:
                self.send(Tap("table.offers.end_encounter"))
            else:
                self.send(Tap("table.pad.act", actions[choice % len(actions)].id))

    @rule(taps=st.lists(OTHER_TAPS, min_size=1, max_size=3))
    def referee_calls(self, taps):
        for tap in taps:
            self.send(tap)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.future.append(self.session.save.game)
        self.referee.send(Tap("table.log.undo"))
        assert self.session.save.game == self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.past.append(self.session.save.game)
        self.referee.send(Tap("table.log.redo"))
        assert self.session.save.game == self.future.pop()

    @rule(seed=st.integers(0, 999))
    def reload(self, seed):
        save, card = self.session.save, self.session.canvas.regions["card"]
        self.referee = self.referee.reload()
        self.session.dice = RandomDice(seed)
        assert (self.session.save, self.session.canvas.regions["card"]) == (save, card)

    @rule(which=small, kept=small, drop_zone=st.booleans())
    def edit(self, which, kept, drop_zone):
        dungeon = self.session.stored_dungeon("sample")
        tables = list(dungeon.tables)
        table = tables[which % len(tables)]
        tables[which % len(tables)] = replace(
            table, rows=(Row("1d4 new"),) * (kept % 2) + table.rows[:kept]
        )
        edited = replace(dungeon, tables=tuple(tables), zones=dungeon.zones[drop_zone:])
        self.session.library.put_dungeon("sample", edited)
        self.referee.send(Tap("kit.widgets.close_sheet"))

    @rule()
    def travel_by_link_and_backup(self):
        dungeon, game = self.session.stored_dungeon("sample"), self.session.game
        shared = read_link(make_link(dungeon, "https://example.org/", game))
        assert shared.dungeon == dungeon
        assert (shared.game.delve, shared.game.haul, wear_of(shared.game)) == (
            game.delve,
            game.haul,
            wear_of(game),
        )
        elsewhere = Library({})
        restore_backup(elsewhere, backup_of(self.session.library).encode())
        assert (elsewhere.in_play()[1].log, elsewhere.in_play()[1].game.delve) == (
            self.session.save.log,
            self.session.save.game.delve,
        )

    @invariant()
    def the_game_makes_sense(self):
        game, dungeon = check_game(self.session.game), self.session.dungeon
        engine = engine_of(game, dungeon)
        assert die_in_use(game, engine) in engine.ladder
        assert all(
            now.value <= listed.value
            for now, listed in zip(wear_of(game).valued_piles(dungeon), dungeon.piles, strict=True)
        )
        if game.delve and isinstance(engine, Countdown):
            assert 4 <= engine.start <= 20
            assert 0 < game.delve.clock <= engine.start or game.delve.encounter
        elif game.delve:
            assert game.delve.spare_minutes < engine.interval
        assert not self.session.library.documents.problems


@pytest.mark.parametrize("preset", PRESETS)
def test_random_campaigns_hold_the_rules(preset):
    machine = type("Campaign", (Campaign,), {"preset": preset})
    run_state_machine_as_test(
        machine, settings=settings(max_examples=4 * EFFORT, stateful_step_count=30)
    )


@pytest.mark.parametrize("seed", range(4 * EFFORT))
def test_random_taps_on_every_screen_hit_no_bug_and_lose_nothing(seed):
    chance, referee = Random(seed), Referee(seed=seed)
    for step in range(250):
        page = referee.reachable
        controls = [
            control
            for control in page.all("button", "input", "select", "textarea")
            if "disabled" not in control.attributes
            and (
                control.get("type") == "submit"
                or any(map(control.get, ("data-tap", "data-input", "data-change", "data-hold")))
            )
        ]
        control = chance.choice(controls)
        if control.name == "button":
            referee.press(control)
        elif control.name == "select":
            referee.change(control, chance.choice(control.all("option"))["value"])
        elif control.get("type") in ("checkbox", "radio"):
            referee.change(
                control,
                control.get("value")
                if control.get("type") == "radio"
                else "1" * (not control.value),
            )
        else:
            referee.change(control, chance.choice(TYPED))
        assert not referee.page.all("script", "img")
        if step % 50 == 49:
            save = referee.session.save
            referee = referee.reload()
            assert (referee.session.save, referee.session.library.documents.problems) == (save, {})
