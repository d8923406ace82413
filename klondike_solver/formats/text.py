"""From the bytes of a file, however it was saved, to text."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import BinaryIO

from ..game.errors import InputError

Source = str | os.PathLike[str]
"""A path, or `-` for standard input."""

MIB = 2**20
MOST_BYTES = 8 * MIB
"""For a file that is read whole, and for any one line or deal of a longer file."""
MOST_STREAMED_BYTES = 1024 * MIB
MOST_PICTURE_BYTES = 64 * MIB
MOST_MOVES = 10_000

_CHUNK_BYTES = 2**18
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CONTROL_CODE = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.S)
_OTHER_PICTURE = re.compile(rb"GIF8[79]a|BM....\0\0|II\*\0|MM\0\*|....ftyp(?:hei|mif|avi)", re.S)


class FileError(InputError):
    """Input that cannot be read as text at all. The message names it."""


class PictureError(FileError):
    """A picture, where text was expected. It is kept, since a pipe cannot be read again."""

    def __init__(self, name: str, contents: bytes) -> None:
        super().__init__(f"{name} is a picture, not a text file")
        self.name, self.contents = name, contents


def read_text(source: Source, most_bytes: int = MOST_BYTES) -> str:
    """A whole file, with `\\n` for every line ending."""
    return "".join(_read_chunks(source, most_bytes))


def read_lines(source: Source) -> Iterator[str]:
    """The lines of a file that may be too long to hold in memory, without their endings."""
    unfinished = ""
    for chunk in _read_chunks(source, MOST_STREAMED_BYTES):
        *lines, unfinished = (unfinished + chunk).split("\n")
        if len(unfinished) > MOST_BYTES:
            raise too_large(f"a line of {source_name(source)}")
        yield from lines
    if unfinished:
        yield unfinished


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with `\\n` for every line ending."""
    return "".join(_decode_chunks(io.BytesIO(data), "the input", MOST_BYTES))


def source_name(source: Source) -> str:
    return "standard input" if source == "-" else os.fspath(source)


def too_large(what: str, most_bytes: int = MOST_BYTES) -> FileError:
    return FileError(f"{what} is larger than the limit of {most_bytes / MIB:g} MiB")


def _read_chunks(source: Source, most_bytes: int) -> Iterator[str]:
    name = source_name(source)
    if source == "-" and sys.stdin is None:
        raise FileError("standard input is closed")
    try:
        size = 0 if source == "-" else os.path.getsize(source)
        with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as stream:
            yield from _decode_chunks(stream, name, most_bytes, size)
    except OSError as error:
        raise FileError(f"cannot read {name}: {(error.strerror or str(error)).lower()}") from None


def _decode_chunks(
    stream: BinaryIO, name: str, most_bytes: int, known_size: int = 0
) -> Iterator[str]:
    head = data = stream.read(_CHUNK_BYTES)
    if _PICTURE.match(head):
        contents = head + stream.read(MOST_PICTURE_BYTES)
        if len(contents) > MOST_PICTURE_BYTES:
            raise too_large(name, MOST_PICTURE_BYTES)
        raise PictureError(name, contents)
    if known_size > most_bytes:
        raise too_large(name, most_bytes)
    characters = codecs.getincrementaldecoder(_encoding_of(head))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, True)
    size = 0
    while True:
        size += len(data)
        if size > most_bytes:
            raise too_large(name, most_bytes)
        is_last = len(data) < _CHUNK_BYTES
        text = decoder.decode(data, is_last)
        if _CONTROL_CODE.search(text):
            raise FileError(f"{name} is {_describe_binary(head)}")
        yield text
        if is_last:
            return
        data = stream.read(_CHUNK_BYTES)


def _encoding_of(head: bytes) -> str:
    import chardet

    found = chardet.detect(head, include_encodings=_ENCODINGS, max_bytes=_CHUNK_BYTES)["encoding"]
    return found if found and found != "ascii" else "utf-8"  # Suit symbols may come further on.


def _describe_binary(head: bytes) -> str:
    if b"PySol" in head[:64]:
        return (
            "a PySolFC save, which is a Python pickle and unsafe to open: "
            "give its game number with --seed and --dealer pysolfc"
        )
    if head.startswith(b"PK\x03\x04"):
        return "a spreadsheet, document or archive: save it as plain text"
    if _OTHER_PICTURE.match(head):
        return "a picture of a kind that is not read: save it as PNG or JPEG"
    return "not a text file"
