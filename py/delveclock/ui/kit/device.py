"""What the page says of the device that it runs on. Its side is web/js/shell/device.js."""

from collections.abc import Sequence
from typing import NamedTuple


class Device(NamedTuple):
    erases_storage: bool = False  # a Safari tab, which forgets a site after a week away
    ios: bool = False  # an iPad or an iPhone
    home_screen: bool = False  # an app on its Home Screen: one window, and storage of its own
    room: int = 2_500_000  # about how many characters localStorage holds
    # The rest are reported after the start.
    persistent: bool = False  # the browser has agreed not to clear storage when short of space
    used_by_others: int = 0  # characters, of other sites on this origin
    pictures: Sequence[str] = ()  # the names of those that it holds

    @property
    def could_install(self) -> bool:
        """Whether saves would be safer on the Home Screen."""
        return self.ios and self.erases_storage
