"""The dungeon editor. `screen.draw` is the way in, and every change goes through `edits.edit`."""
