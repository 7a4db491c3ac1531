"""Bytes as a URL fragment that survives chats, mail and PDFs, and that knows when it has not.

Only letters and digits carry meaning, so whatever else a link picks up or loses does no harm.
Every version keeps this envelope, which is how a newer link is told from a damaged one.
"""

import re
from string import ascii_letters, digits
from zlib import crc32

from delveclock.rules.errors import FormatError, NewerFormatError

_PREFIX, _VERSIONS = "dc", ("1", "2")
_DIGITS = digits + ascii_letters
_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(62)))
_BLOCK_BYTES, _BLOCK_DIGITS = 32, 43  # 62**43 is barely over 256**32
_LENGTH_DIGITS, _CHECKSUM_DIGITS = 4, 6
_HEADER = re.compile(rf"{_PREFIX}(.)(.{{{_LENGTH_DIGITS}}})(.{{{_CHECKSUM_DIGITS}}})")
_LONGEST_RUN = 200  # Apple's link detector gives up on about 300 characters without a hyphen

_ADVICE = "Copy the whole link again, or ask for the dungeon as a file."
_NO_LINK = (
    "There is no dungeon in this link. A dungeon's link has a long code after its “#”, "
    "so this one may have been cut short or altered."
)
_CUT_SHORT = f"This link has been cut short or damaged: part of it is missing. {_ADVICE}"
ALTERED = f"This link has been altered or damaged. {_ADVICE}"


def seal(data: bytes, version: str = _VERSIONS[-1]) -> str:
    body = "".join(
        _numeral(int.from_bytes(block), -(-len(block) * _BLOCK_DIGITS // _BLOCK_BYTES))
        for block in (data[at : at + _BLOCK_BYTES] for at in range(0, len(data), _BLOCK_BYTES))
    )
    code = _PREFIX + version + _numeral(len(body), _LENGTH_DIGITS) + _checksum(version, body) + body
    return "-".join(code[at : at + _LONGEST_RUN] for at in range(0, len(code), _LONGEST_RUN))


def unseal(text: str, most_bytes: int) -> tuple[str, bytes]:
    """The version and data of the first whole link in an address, a fragment, or a message.

    Bytes past `most_bytes` are not read.
    """
    bare = re.sub(r"%[0-9A-Fa-f]{2}|[^#%0-9A-Za-z]+|%", "", text.replace("%23", "#"))
    problem = _NO_LINK
    for code in bare.split("#"):
        if not code.startswith(_PREFIX):
            continue
        problem = _CUT_SHORT
        if not (header := _HEADER.match(code)):
            continue
        version, length, checksum = header[1], _number(header[2]), header[3]
        body = code[header.end() : header.end() + length]
        if len(body) == length:
            if checksum == _checksum(version, body):
                most = most_bytes // _BLOCK_BYTES * _BLOCK_DIGITS
                return version, _read_body(version, body[:most])
            problem = ALTERED
    raise FormatError(problem)


def _read_body(version: str, body: str) -> bytes:
    if version not in _VERSIONS:
        raise NewerFormatError(
            "This link was made by a newer Delveclock. Update the app, then open it again."
        )
    blocks = (body[at : at + _BLOCK_DIGITS] for at in range(0, len(body), _BLOCK_DIGITS))
    try:
        return b"".join(_number(b).to_bytes(len(b) * _BLOCK_BYTES // _BLOCK_DIGITS) for b in blocks)
    except OverflowError:
        raise FormatError(ALTERED) from None


def _checksum(version: str, body: str) -> str:
    return _numeral(crc32((version + body).encode()), _CHECKSUM_DIGITS)


def _numeral(number: int, width: int) -> str:
    numeral = ""
    for _ in range(width):
        number, digit = divmod(number, 62)
        numeral = _DIGITS[digit] + numeral
    return numeral


def _number(numeral: str) -> int:
    number = 0
    for digit in numeral.encode().translate(_VALUES):
        number = number * 62 + digit
    return number
