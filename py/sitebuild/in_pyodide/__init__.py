"""Code that runs inside Pyodide: under Node at build time, or in the page as it starts."""
