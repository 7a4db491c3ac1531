"""What leaving the dungeon will cost."""

from delveclock.rules.memo import last_result
from delveclock.rules.moves.piles import spoiling
from delveclock.rules.phrases import shortened
from delveclock.views.scene import Scene

LONGEST_PILE = 24
_spoiling = last_result(spoiling)


def leaving_cost(scene: Scene, *, briefly: bool = False) -> str:
    """Empty if it costs nothing."""
    if not (spoilt := _spoiling(scene.wear, scene.dungeon, scene.procedure.degeneration)):
        return ""
    pile, left = spoilt
    loses, name = f"loses {pile.value - left:,}", shortened(pile.name, LONGEST_PILE)
    return f"a pile {loses}" if briefly else f"unclaimed treasure {loses}" + (name and f" ({name})")
