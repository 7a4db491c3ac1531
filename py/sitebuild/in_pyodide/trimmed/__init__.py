"""What the page gets in place of modules that Pyodide imports as it starts, but we never use.

The app is synchronous and installs nothing, and the real ones bring in some eighty others. Each
has only the names that Pyodide's start-up looks for. sitebuild.bytecode.TRIMMED lists them.
"""
