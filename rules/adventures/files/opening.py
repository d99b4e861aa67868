"""Opens any file that holds an adventure: our TOML, a zip of it with its pictures, or One Page Dungeon's JSON."""

import posixpath
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.adventures.files.misfits import quoted
from rules.adventures.files.one_page.furnishing import read_one_page
from rules.adventures.files.pictures import shown
from rules.adventures.files.reading import MOST_BYTES, Reading, read, refuse_if_too_long
from rules.cards import Fault
from rules.refusal import Refusal
from rules.text_files import text_of
from rules.words import listed

TEXT_NAME = "adventure.toml"
MOST_UNPACKED = 200_000_000
MOST_MEMBERS = 2000
MOST_PICTURE_BYTES = 30_000_000  # as for any upload
_MEMBER_MARK = b"PK\x01\x02"  # begins each line of a zip's table of contents


def _plain(name: str) -> str:
    """Returns a path as Windows and macOS compare them."""
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/").casefold())


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError) as error:
        raise Refusal(f"This zip is damaged or cut short: {quoted(error)}. Make it or fetch it again.") from None


class Zip:
    """Reads a zip's members into memory by their names. No name is ever a path on this machine."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_UNPACKED:
            raise Refusal(f"A zip is at most {MOST_UNPACKED // 10**6} MB.")
        if data.count(_MEMBER_MARK) > MOST_MEMBERS:  # before `ZipFile`, which reads them all
            raise Refusal(f"A zip holds at most {MOST_MEMBERS:,} files.")
        with _unzipping():
            self.file = ZipFile(BytesIO(data))
        if sum(each.file_size for each in self.file.infolist()) > MOST_UNPACKED:
            raise Refusal(f"A zip unpacks to at most {MOST_UNPACKED // 10**6} MB, and this one holds more.")
        self.members = {_plain(each.filename): each for each in self.file.infolist()}
        # macOS adds a twin of each file, whose name begins with a dot.
        texts = [name for name in self.members if name.endswith(".toml") and "/." not in f"/{name}"]
        texts = [name for name in texts if posixpath.basename(name) == TEXT_NAME] or texts
        if len(texts) != 1:
            has = listed(map(quoted, texts[:3])) or "none"
            raise Refusal(f"A zip holds one adventure, in a file whose name ends in .toml. This one has {has}.")
        self.text, self.folder = self.members[texts[0]], posixpath.dirname(texts[0])

    def member(self, picture: str) -> ZipInfo | None:
        return self.members.get(_plain(f"{self.folder or '.'}/{picture}"))

    def unpacked(self, member: ZipInfo) -> bytes:
        """Returns no more than the size that the member's header gives. A header that lies fails its checksum."""
        if member.flag_bits & 1:
            raise Refusal("This zip has a password. Make it again without one.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` unpacks the others with no bound
            raise Refusal("This zip is packed in an unusual way. Make it again with the ordinary one, Deflate.")
        with _unzipping(), self.file.open(member) as file:
            return file.read(member.file_size + 1)

    def why_not_picture(self, name: str) -> str | None:
        if not (member := self.member(name)):
            beside = [each.removeprefix(f"{self.folder}/")[:200] for each in self.members]
            guess = "".join(f" Did you mean {quoted(each)}?" for each in get_close_matches(name, beside, n=1))
            return f"The zip has no file {quoted(name)}.{guess}"
        if member.file_size > MOST_PICTURE_BYTES:
            return f"A picture is at most {MOST_PICTURE_BYTES // 10**6} MB, and {quoted(name)} is larger."
        return None


class Opened(NamedTuple):
    reading: Reading
    zip: Zip | None = None

    def picture(self, name: str) -> bytes:
        member = self.zip and self.zip.member(name)
        assert self.zip and member, "`opened` has found every picture"
        return self.zip.unpacked(member)


def opened(file: IO[bytes], name: str, game: str, *, needs_pictures: bool = True) -> Opened:
    """Reads a file, or raises `Refusal`. `game` is for a One Page Dungeon, which names none."""
    data, zip = file.read(MOST_BYTES + 1), None
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        zip = Zip(data + file.read(MOST_UNPACKED + 1 - len(data)))
        refuse_if_too_long(zip.text.file_size)
        reading = read(zip.unpacked(zip.text))
    else:
        refuse_if_too_long(len(data))
        text = text_of(data)
        is_json = text.lstrip().startswith("{") or name.lower().endswith(".json")
        reading = read_one_page(text, game) if is_json else read(data)
    if needs_pictures:
        no_zip = "A picture comes in a zip, beside this file. Zip them together, or take this line out."
        whys = ((each, zip.why_not_picture(each.name) if zip else no_zip) for each in shown(reading, "picture"))
        reading.source.refuse(Fault(each.path, why) for each, why in whys if why)
    return Opened(reading, zip)
