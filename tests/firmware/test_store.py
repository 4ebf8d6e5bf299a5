"""The container of every stored file, on both Pythons."""

import binascii
import io
import struct

import pytest

from micromouse.errors import Refused
from micromouse.storage.container import Format, take

FORMAT = Format(b"TEST", 2, "the file", "Mend it.")


def written(form=FORMAT):
    stream = io.BytesIO()
    form.write(stream, {"cells": 3}, (b"abc", bytearray(b"de")))
    return stream.getvalue()


def read(data):
    return FORMAT.read(io.BytesIO(data), lambda facts, stream: (facts, take(stream, 5)))


def test_facts_and_parts_come_back():
    assert read(written()) == ({"cells": 3}, b"abcde")


def test_every_flipped_bit_is_damage():
    data = written()
    for bit in range(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        with pytest.raises(Refused, match="the file is damaged"):
            read(bytes(flipped))


def test_every_beginning_is_cut_short():
    data = written()
    for length in range(len(data)):
        with pytest.raises(Refused, match="is cut short" if length else "is empty"):
            read(data[:length])


def test_an_older_version_opens_and_a_newer_one_is_named():
    assert read(written(Format(b"TEST", 1, "", "")))[1] == b"abcde"
    with pytest.raises(Refused, match="newer version"):
        read(written(Format(b"TEST", 3, "", "")))


def test_another_kind_of_file_is_not_taken_for_this_one():
    with pytest.raises(Refused):
        read(written(Format(b"ELSE", 2, "", "")))


def stored(text):
    """A file with exactly these bytes as its facts."""
    data = struct.pack("<4sHI", b"TEST", 1, len(text)) + text
    return io.BytesIO(data + struct.pack("<I4s", binascii.crc32(data), b"TEST"))


def test_text_is_written_as_utf_8_which_both_pythons_read_alike():
    stream = io.BytesIO()
    FORMAT.write(stream, ["ü쥐🐭"])
    assert "ü쥐🐭".encode() in stream.getvalue()
    assert FORMAT.read(stream) == ["ü쥐🐭"]


def test_surrogate_pairs_in_older_files_are_one_character():
    for pair in (b"\\ud83d\\udc2d", b"\\uD83D\\uDC2D", b"\xed\xa0\xbd\xed\xb0\xad"):
        text = b'{"a' + pair + b'": ["' + pair + pair + b'", "\\\\ud83d", 0.5]}'
        assert FORMAT.read(stored(text)) == {"a🐭": ["🐭🐭", "\\ud83d", 0.5]}
