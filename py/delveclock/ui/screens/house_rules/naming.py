"""What to call a procedure that may not be the preset whose name it bears."""

from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Procedure


def is_house_ruled(procedure: Procedure) -> bool:
    return procedure not in PRESETS.values()


def rules_name(procedure: Procedure) -> str:
    return procedure.name + ", with house rules" * is_house_ruled(procedure)
