import json
import tomllib
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from tests.process.table import SET_UP, people_at
from tests.rules.adventures.files.samples import TOWER, WITH_ENTRIES, one_page, with_picture, zipped
from tests.server import zurpg
from tests.site.world import picture
from tests.sites import site

LATEST = "from adventures.models import Adventure; print(Adventure.objects.latest('id').pk)"


def test_an_adventure_with_pictures_and_own_entries_comes_back_the_same_on_another_site(people, tmp_path):
    text = with_picture("Bank.PNG", with_picture("Bank.PNG", WITH_ENTRIES, 'name = "The Bank"'), '"Old Pike"')
    sent = SimpleUploadedFile("pond.zip", zipped({"Pond/pond.toml": text, "Pond/bank.png": picture().read()}))
    answer = people["dm"].send(
        "POST", "/adventures/import/", encode_multipart(BOUNDARY, {"file": sent}), MULTIPART_CONTENT
    )
    (file := tmp_path / "moved.zip").write_bytes(people["dm"].get(f"{answer.headers['Location']}download/").body)
    (tmp_path / "second").mkdir()
    second = site(tmp_path / "second", SET_UP)
    saved = zurpg(second.data, "import_adventure", str(file), "--owner", "dm", **second.variables)
    assert (saved.stdout, saved.stderr) == ("Saved The Pond for dm.\n", "")
    number = int(second.run(LATEST))
    with second:
        again = people_at(second)["dm"].get(f"/adventures/{number}/download/").body
    with ZipFile(file) as first, ZipFile(BytesIO(again)) as last:
        assert (
            first.namelist()
            == last.namelist()
            == ["adventure.toml", "pictures/bank.webp", "pictures/old-pike.webp"]
        )
        assert first.read("adventure.toml") == last.read("adventure.toml")
        assert list(tomllib.loads(last.read("adventure.toml").decode())["entries"]) == ["lure", "pike", "tooth"]
        assert [Image.open(last.open(name)).size for name in last.namelist()[1:]] == [(600, 400), (384, 384)]


@pytest.mark.once
def test_checking_and_previewing_need_no_site_and_make_none(tmp_path):
    files = {
        "tower.toml": TOWER,
        "broken.toml": TOWER.replace("gives", "givs"),
        "locked.toml": with_picture("left-in-its-zip.png").replace('gives = ["key"]', ""),
        "halls.json": one_page("3\naa1bb\naa bb", {"b": "A café."}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    checked = zurpg(data := tmp_path / "data", "check_adventure", *(str(tmp_path / n) for n in files), "--json")
    sound = {"finishable": True, "can_get_stuck": False, "unreachable": []}
    locked = {"finishable": False, "can_get_stuck": True, "unreachable": ["the top"]}
    assert list(map(json.loads, checked.stdout.splitlines())) == [sound, locked, sound]
    assert checked.returncode == 1
    assert "broken.toml: Line 17" in checked.stderr
    assert "Traceback" not in checked.stderr
    shown = zurpg(data, "import_adventure", str(tmp_path / "halls.json"), "--preview", PYTHONIOENCODING="ascii")
    assert (shown.returncode, tomllib.loads(shown.stdout)["game"]) == (0, "zurpg")
    assert "A café." in shown.stdout
    assert not list(data.glob("*.sqlite*"))
