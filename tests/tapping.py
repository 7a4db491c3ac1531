"""What the random tappers share."""

import os

EFFORT = int(os.environ.get("DELVECLOCK_ENDURANCE", "1"))
TYPED = (
    *("", " ", "0", "1", "3", "12", "200", "-4", "1,200", "²", "9" * 40),
    *("2d6", "d8", "1d0", "99999999d20", "1-3", "6, 8, 10"),
    *("Ash", "1d4 地下 rats [[The Counter]]", "<img src=x onerror=alert(1)><!--log-->", "W" * 200),
    "1. Rats\n2. 1d6 bats\n3-4. Ghouls",
)
