"""What every screen is built from: HTML, fields, sheets and the session."""
