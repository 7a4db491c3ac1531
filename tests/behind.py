"""Controls that are a tap away, by the button that leads to each. The drivers make that tap."""

BEHIND = {"Odds": "Rules"}
