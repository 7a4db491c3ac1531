"""What is shown, as plain values. No HTML, and no session."""
