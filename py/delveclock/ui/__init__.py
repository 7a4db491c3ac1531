"""What a tap does, and how the state is drawn. Runs under plain CPython."""
