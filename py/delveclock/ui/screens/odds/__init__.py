"""The Odds screen: exact charts for up to four procedures, side by side."""
