import random
import struct
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED

import pytest

from rules.refusal import Refusal
from tests.rules.adventures.files.samples import TOWER, open_file, why_refused, with_picture, zipped

SHOWING = with_picture("pictures/foot.png")


def patched(data, offset, form, value):
    """Changes a field of the last member, in the zip's table of contents."""
    struct.pack_into(form, data := bytearray(data), data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    "members",
    [
        {"adventure.toml": SHOWING, "pictures/foot.png": "it", "notes.toml": "", "Thumbs.db": ""},
        {"Tower/": "", "Tower/tower.toml": SHOWING, "Tower/pictures/foot.png": "it", "pictures/foot.png": "no"},
        {"tower.toml": SHOWING, "pictures/foot.png": "it", "__MACOSX/._tower.toml": "\0", "._tower.toml": "\0"},
        {"Tower\\TOWER.TOML": SHOWING.encode("utf-8-sig"), "Tower\\Pictures\\FOOT.PNG": "it"},
        {"./a.toml": SHOWING.replace("pictures/foot", ".\\\\pictures\\\\café"), "./pictures/cafe\u0301.png": "it"},
    ],
    ids=["with other files", "in a folder", "from macOS", "from Windows", "with odd names"],
)
def test_a_zip_opens_however_it_was_made(members):
    file = open_file(zipped(members))
    assert file.picture(file.reading.adventure.rooms["foot"].picture) == b"it"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "This one has none"),
        (zipped({"a.toml": TOWER, "b.toml": TOWER}), "This one has “a.toml” and “b.toml”"),
        (
            zipped({"a.toml": SHOWING, "pictures/foot.jpg": ""}),
            "Line 14 (rooms.foot.picture): The zip has no file",
        ),
        (zipped({"a.toml": with_picture("../secret_key")}), "The zip has no file"),
        (zipped({"a.toml": TOWER})[:-30], "damaged or cut short"),
        (zipped({"a.toml": TOWER}, ZIP_BZIP2), "packed in an unusual way"),
        (patched(zipped({"a.toml": TOWER}), 8, "<H", 1), "has a password"),
        (zipped({"a.toml": TOWER, **{str(n): "" for n in range(2000)}}), "at most 2,000 files"),
        (patched(zipped({"a.toml": TOWER, "junk": ""}), 24, "<L", 200_000_000), "unpacks to at most 200 MB"),
        (patched(zipped({"a.toml": TOWER}), 24, "<L", 10_000_001), "text is at most 10 MB"),
        (patched(zipped({"a.toml": SHOWING, "pictures/foot.png": ""}), 24, "<L", 30_000_001), "at most 30 MB"),
        (patched(zipped({"a.toml": TOWER + " " * 10**6}), 24, "<L", len(TOWER)), "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_its_cause(data, cause):
    assert cause in why_refused(data)


def test_a_zip_with_too_many_pictures_is_refused():
    rooms = "".join(f"[rooms.r{n}]\nname = 'A'\npicture = '{n}.png'\n" for n in range(201))
    members = {"a.toml": TOWER + rooms, **{f"{n}.png": "" for n in range(201)}}
    assert why_refused(zipped(members)) == "An adventure has at most 200 pictures."


@pytest.mark.parametrize("packing", [ZIP_STORED, ZIP_DEFLATED])
def test_a_zip_with_any_byte_changed_is_read_rightly_or_refused(packing):
    whole, chance = zipped({"a.toml": SHOWING, "pictures/foot.png": "it"}, packing), random.Random(1)
    for place in range(len(whole)):
        (data := bytearray(whole))[place] ^= chance.randrange(1, 256)
        try:
            file = open_file(bytes(data))
            assert (file.reading.adventure.title, file.picture("pictures/foot.png")) == ("The Café Tower", b"it")
        except Refusal:
            continue
