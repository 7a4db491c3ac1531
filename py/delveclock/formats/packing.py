"""Text through zlib, in base64, which is all that localStorage can hold."""

import zlib
from binascii import a2b_base64, b2a_base64


def packed(text: str) -> str:
    return b2a_base64(zlib.compress(text.encode()), newline=False).decode()


def unpacked(text: str, most_bytes: int) -> str | None:
    """None if it is damaged, or would be larger than that."""
    inflater = zlib.decompressobj()
    try:
        whole = inflater.decompress(a2b_base64(text), max(most_bytes, 1)).decode()
    except (ValueError, zlib.error):
        return None
    return whole if inflater.eof else None
