"""Generators' dungeons, on floor plans. Each reader makes a `Sketch`, which `tracing` keys."""
