"""Turns the bytes of a file that someone sends into text."""

from rules.refusal import Refusal


def _not_utf_8(data: bytes, place: int, advice: str) -> Refusal:
    lines = (data[:place] + b"?").splitlines()
    before = lines[-1][:-1].decode()
    shown = "".join(filter(str.isprintable, before[-30:]))
    after = f", after “{shown}”" if shown.strip() else ""
    return Refusal(
        f"This file is not UTF-8 text: line {len(lines)} has the byte 0x{data[place]:02X} at column "
        f"{len(before) + 1}{after}. {advice}"
    )


def text_of(data: bytes, advice: str = "Save it as UTF-8.") -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf_8(error.object, error.start, advice) from None
    if "\0" in text:  # UTF-8 allows it, but no text has one
        raise _not_utf_8(data, data.index(0), advice)
    return text
