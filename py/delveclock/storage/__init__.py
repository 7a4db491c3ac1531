"""Keys, revisions, undo and quota, over an injected mapping."""
