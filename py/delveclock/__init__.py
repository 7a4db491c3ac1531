"""Run a dungeon crawl under the Underclock, the Alarm Die, or your own house rules."""
