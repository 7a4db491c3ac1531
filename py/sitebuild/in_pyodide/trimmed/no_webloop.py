"""In place of pyodide.webloop."""


def _initialize_event_loop() -> None:
    pass
