import subprocess
import sys
from base64 import b64decode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from threading import Semaphore

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import reverse
from PIL import ExifTags, Image

from characters import portraits
from rules.refusal import Refusal
from tests.site.adventures.writing.authors import Author
from tests.site.world import add_room, client_of, fresh, get, overrule, picture, post
from ui import pictures

PICTURES = Path(__file__).parents[2] / "pictures"
# Display P3's (200, 100, 50), by the matrix between the two sets of primaries.
P3_ORANGE = (215, 93, 31)
pytestmark = pytest.mark.once


def saved(image, form, **options):
    image.save(data := BytesIO(), form, **options)
    return data.getvalue()


def cleaned(content, is_portrait=False, **crop):
    content = (PICTURES / content).read_bytes() if isinstance(content, str) else content
    field = pictures.SquarePictureField() if is_portrait or crop else pictures.PictureField()
    sliders = {f"face_{part}": str(value) for part, value in crop.items()}
    sent = field.widget.value_from_datadict(sliders, {"face": SimpleUploadedFile("any.png", content)}, "face")
    drawn = Image.open(field.clean(sent))
    assert drawn.format == "WEBP"
    return drawn


def near(*colour):
    return pytest.approx(colour, abs=4)


def test_a_photo_with_odd_exif_is_turned_upright_and_keeps_none_of_it():
    drawn = cleaned("odd-exif.jpg")
    assert (drawn.size, drawn.getpixel((9, 9))) == ((300, 400), near(254, 0, 0))
    assert not {"exif", "xmp", "icc_profile"} & drawn.info.keys()


def test_sixteen_bits_of_grey_keep_their_shades():
    original, drawn = Image.open(PICTURES / "grey-16-bit.png"), cleaned("grey-16-bit.png")
    for place in [(0, 0), (64, 64), (128, 128), (255, 255)]:
        assert drawn.getpixel(place) == near(*[original.getpixel(place) / 257] * 3)
    assert cleaned("grey-10-bit.heic").getpixel((50, 30)) == near(128, 128, 128)


def test_a_phones_largest_photos_are_taken():
    noise = Image.effect_noise((2040, 1536), 40).resize((8160, 6144), Image.Resampling.NEAREST)
    photo = saved(noise.convert("RGB"), "JPEG", quality=92)
    assert len(photo) > 15_000_000
    assert (cleaned(photo).size, cleaned("48-megapixels.heic").size) == ((1600, 1205), (1600, 1200))


def test_a_heic_is_turned_upright_once_and_its_colours_become_srgb():
    drawn = cleaned("on-its-side-p3.heic")
    assert (drawn.size, drawn.getpixel((20, 80)), drawn.getpixel((60, 5))[2]) == (
        (67, 101),
        near(*P3_ORANGE),
        pytest.approx(255, abs=4),
    )
    assert cleaned("p3-by-number.heic").getpixel((50, 30)) == near(*P3_ORANGE)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_colour_profile_is_applied(form):
    heic = (PICTURES / "on-its-side-p3.heic").read_bytes()
    start = heic.index(b"acsp") - 36
    profile = heic[start : start + int.from_bytes(heic[start : start + 4])]
    orange = Image.new("RGB", (40, 40), (200, 100, 50))
    assert cleaned(saved(orange, form, icc_profile=profile, quality=98)).getpixel((9, 9)) == near(*P3_ORANGE)


def test_a_damaged_colour_profile_is_passed_over():
    orange = saved(Image.new("RGB", (40, 40), (200, 100, 50)), "JPEG", icc_profile=b"nonsense" * 40)
    assert cleaned(orange).getpixel((9, 9)) == near(200, 100, 50)


def test_cyan_ink_is_cyan():
    red, green, blue = cleaned(saved(Image.new("CMYK", (40, 40), (255, 0, 0, 0)), "JPEG")).getpixel((9, 9))
    assert red < 60 and green > 140 and blue > 200


@pytest.mark.parametrize("form", ["PNG", "GIF"])
@pytest.mark.parametrize("is_portrait", [False, True])
def test_a_palettes_transparent_colour_stays_transparent(form, is_portrait):
    token = Image.new("P", (384, 384), 0)
    token.putpalette([255, 0, 255, 0, 128, 0])
    token.paste(1, (100, 100, 300, 300))
    drawn = cleaned(saved(token, form, transparency=0), is_portrait=is_portrait)
    assert (drawn.getpixel((9, 9))[3], drawn.getpixel((200, 200))) == (0, near(0, 128, 0, 255))


@pytest.mark.parametrize("form", ["PNG", "GIF", "WEBP"])
def test_an_animation_gives_its_first_frame(form):
    first, second = Image.new("RGB", (40, 30), "teal"), Image.new("RGB", (40, 30), "red")
    drawn = cleaned(saved(first, form, save_all=True, append_images=[second]))
    assert (drawn.size, drawn.n_frames, drawn.getpixel((9, 9))[:3]) == ((40, 30), 1, near(0, 128, 128))


@pytest.mark.parametrize("size", [(1, 1), (5000, 1), (1, 5000), (900, 3000)])
def test_a_portrait_is_square_whatever_its_shape(size):
    assert cleaned(picture(size).read(), is_portrait=True).size == (384, 384)


def test_a_portrait_is_cut_above_the_middle():
    tall = Image.new("RGB", (400, 1400), "red")
    tall.paste("teal", (0, 295, 400, 705))
    drawn = cleaned(saved(tall, "PNG"), is_portrait=True)
    assert [drawn.getpixel((9, 9)), drawn.getpixel((9, 374))] == [near(0, 128, 128)] * 2


def quarters():
    image = Image.new("RGB", (1200, 800), "red")
    image.paste("blue", (600, 0, 1200, 400))
    image.paste("white", (0, 400, 600, 800))
    image.paste("teal", (600, 400, 1200, 800))
    return image


def corners(drawn):
    return [drawn.getpixel((x, y)) for y in (9, 374) for x in (9, 374)]


def test_the_crop_is_cut_from_the_photo_as_it_stands_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    on_its_side = saved(quarters().rotate(90, expand=True), "JPEG", exif=exif)
    assert corners(cleaned(on_its_side, zoom=210, across=100, down=0)) == [near(0, 0, 255)] * 4
    assert corners(cleaned(on_its_side, zoom=210, across=0, down=100)) == [near(255, 255, 255)] * 4


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_zoomed_out_the_whole_picture_stands_on_a_clear_ground(mode):
    drawn = cleaned(saved(quarters().convert(mode), "JPEG"), zoom=66, down=100)
    assert [corner[3] for corner in corners(drawn)] == [0, 0, 255, 255]


@pytest.mark.parametrize("crop", [{"zoom": 0}, {"zoom": "nan"}, {"across": 101}, {"down": ""}])
def test_a_crop_beyond_the_sliders_is_refused(crop):
    with pytest.raises(ValidationError, match="is a whole number from"):
        cleaned(picture().read(), **crop)


def test_the_server_previews_what_a_browser_cannot_read(ana):
    heic = SimpleUploadedFile("me.heic", (PICTURES / "on-its-side-p3.heic").read_bytes())
    assert Image.open(BytesIO(b64decode(post(ana, "preview_picture", picture=heic).content))).size == (67, 101)
    refused = post(ana, "preview_picture", picture=SimpleUploadedFile("me.png", b"words"))
    assert (refused.status_code, "not a PNG" in refused.text) == (409, True)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a PNG"),
        (lambda: picture(form="TIFF").read(), "not a PNG"),
        (lambda: picture().read()[:200], "damaged"),
        (lambda: picture(form="JPEG").read()[:2000], "damaged"),
        (lambda: (PICTURES / "on-its-side-p3.heic").read_bytes()[:-60], "damaged"),
        (lambda: picture((10_000, 6501), mode="1").read(), "65 million pixels, and that one is 10,000 by 6,501"),
        (lambda: bytes(30_000_001), "at most 30 MB"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused_with_the_reason(content, reason):
    with pytest.raises(ValidationError, match=reason):
        cleaned(content())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to its memory")
def test_a_small_file_that_would_take_a_gigabyte_is_refused():
    with pytest.raises(ValidationError, match="Save it smaller"):
        cleaned("64-megapixels-deep.heic")


def test_with_too_many_pictures_waiting_a_form_says_so_and_keeps_its_text(dm, monkeypatch):
    monkeypatch.setattr(pictures, "_waiting", Semaphore(0))
    yard = {"name": "X marks it", "rows": "P.\n.F", "picture": picture()}
    page = client_of(dm).post(reverse("write_entry", args=["map"]) + "?game=skirmish", yard).text
    assert "busy with other pictures" in page and "X marks it" in page


def test_no_view_redraws_a_picture_inside_its_transaction(quest, dm, ana, tamsin, monkeypatch):
    depths, run, outside = [], subprocess.run, len(connection.atomic_blocks)

    def noting(*arguments, **options):
        depths.append(len(connection.atomic_blocks))
        return run(*arguments, **options)

    monkeypatch.setattr(subprocess, "run", noting)
    assert post(ana, "change_portrait", tamsin.pk, picture=picture()).status_code == 302
    assert Author(dm, quest.adventure).set("room", "picture", picture()) is None
    yard = {"name": "Yard", "rows": "P.\n.F", "picture": picture()}
    assert client_of(dm).post(reverse("write_entry", args=["map"]) + "?game=skirmish", yard).status_code == 302
    assert depths == [outside] * 3


def test_a_save_that_is_refused_leaves_no_file_and_keeps_the_old_one(tamsin):
    portraits.set_portrait(tamsin, picture())
    old = fresh(tamsin).portrait
    with suppress(Refusal), transaction.atomic():
        portraits.set_portrait(tamsin, picture())
        new = fresh(tamsin).portrait
        assert default_storage.exists(new)
        raise Refusal("Somebody else saved first.")
    assert (fresh(tamsin).portrait, default_storage.exists(old), default_storage.exists(new)) == (old, True, False)


def test_a_rooms_picture_is_described_by_its_name(quest, ana):
    overrule(quest, walk=add_room(quest, "The Landing", picture=pictures.store_whole(picture(), "handouts")))
    assert (
        'alt="The Landing"'
        in get(ana, "table", quest.table_id).text.split('id="telling-')[1].split("</section>")[0]
    )
