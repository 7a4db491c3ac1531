"""What the page says of the device that it runs on. Its side is web/js/shell/device.js."""

from typing import NamedTuple


class Device(NamedTuple):
    erases_storage: bool = False  # a Safari tab, which forgets a site after a week away
