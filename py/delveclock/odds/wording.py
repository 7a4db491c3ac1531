"""Figures as people read them."""


def percent(chance: float) -> str:
    """Rounded to be read at a glance, but never to a certainty that is not one."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{abs(chance):.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def stretch(end: int, width: int) -> str:
    """The counts that one bar of a histogram covers."""
    return f"{end:,}" if width == 1 else f"{end - width + 1:,}–{end:,}"
