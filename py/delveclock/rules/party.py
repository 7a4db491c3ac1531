"""The party: a headcount, with as much detail as the referee cares to add."""

from dataclasses import dataclass

MOST_ADVENTURERS = 99
UNDERWORLD_LADDER = (6, 8, 10, 12, 20)


@dataclass(frozen=True)
class Member:
    """An adventurer who has been given a name."""

    name: str = ""
    load: int = 0  # points of encumbrance
    hireling: bool = False
    absent: bool = False


@dataclass(frozen=True)
class Party:
    """Those who go into the dungeon."""

    headcount: int = 4  # everyone, named or not
    members: tuple[Member, ...] = ()
    rations: int | None = None  # None while they are not tracked
    underworld_die: int = 0  # 0 is the foot of the ladder

    @property
    def present(self) -> int:
        return self.headcount - sum(member.absent for member in self.members)

    def load(self, *, highest_only: bool) -> int:
        loads = [member.load for member in self.members if not member.absent]
        return max(loads, default=0) if highest_only else sum(loads)
