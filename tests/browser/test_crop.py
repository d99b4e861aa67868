"""The crop's preview shows what the server will cut."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, press
from tests.server import ROOT

SPOTS = [(x, y) for x in (30, 150, 350) for y in (30, 150, 350)]
PIXEL = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]"


def photo_on_its_side():
    red = Image.linear_gradient("L")
    photo = Image.merge("RGB", [red, red.rotate(90), Image.new("L", red.size)]).resize((1200, 700))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo.save(data := BytesIO(), "JPEG", exif=exif)
    return {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data.getvalue()}


def test_the_saved_picture_is_the_one_that_was_previewed(sample, visitor):
    do.become(dm := visitor(sample.url), sample, "dm")
    dm.goto("/compendium/new/enemy/")
    fill(dm, Name="Ogre")
    upload, canvas = dm.get_by_label("Upload your own"), dm.locator(".crop canvas")
    upload.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"words"})
    expect(dm.locator(".cropper")).to_contain_text("not a PNG")
    upload.set_input_files(ROOT / "tests/pictures/on-its-side-p3.heic")
    expect(canvas).to_be_visible()

    upload.set_input_files(photo_on_its_side())
    expect(dm.get_by_label("Zoom")).to_have_attribute("min", "58")
    dm.get_by_label("Zoom").fill("240")
    dm.get_by_label("Left to right").press("End")
    canvas.drag_to(canvas, source_position={"x": 90, "y": 170}, target_position={"x": 90, "y": 20})
    assert int(dm.get_by_label("Top to bottom").input_value()) > 50
    previewed = [canvas.evaluate(PIXEL, list(spot)) for spot in SPOTS]
    on_card = dm.locator("#card canvas")
    assert [on_card.evaluate(PIXEL, list(spot)) for spot in SPOTS] == previewed

    fill(dm, Name=" ")
    press(dm, "Save")
    expect(dm.locator("#workbench .error:visible, #workbench [aria-invalid=true]").first).to_be_visible()
    expect(canvas).to_be_visible()
    expect(dm.get_by_text("Choose the picture again")).to_have_count(0)
    fill(dm, Name="Ogre")
    expect(on_card).to_be_visible()
    press(dm, "Save")

    address = dm.locator(".spread > .plate .uploaded").get_attribute("src")
    saved = Image.open(BytesIO(dm.request.get(address).body()))
    assert [list(saved.getpixel(spot)) for spot in SPOTS] == [pytest.approx(each, abs=6) for each in previewed]


def test_saving_after_a_refused_picture_asks_first(sample, visitor):
    do.become(dm := visitor(sample.url), sample, "dm")
    dm.goto("/compendium/new/enemy/")
    fill(dm, Name="Ogre")
    dm.get_by_label("Upload your own").set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"x"})
    expect(dm.locator(".cropper")).to_contain_text("me.png was not taken")
    dm.evaluate("() => { window.confirm = (question) => { window.asked = question; return false; }; }")
    dm.get_by_role("button", name="Save").click()
    assert "Go on without it?" in dm.evaluate("window.asked")
    expect(dm.get_by_label("Upload your own")).to_be_focused()
