import pytest

from tests.process.table import SET_UP, Person
from tests.process.test_release import in_place
from tests.server import zurpg
from tests.sites import site

pytestmark = pytest.mark.once


def test_changepassword_finds_a_name_as_the_sign_in_page_does_and_lifts_its_lockout(tmp_path):
    with site(tmp_path, SET_UP) as server:
        server.run("User.objects.create_user('Rauru')")
        guesses = [Person(server, "").post("/accounts/login/", username="Rauru", password="x") for _ in range(5)]
        assert guesses[-1] == 429
        done = zurpg(server.data, "changepassword", "rauru", typed="three wise cuccos\n" * 2, **server.variables)
        assert done.stdout.endswith("Rauru has a new password, and is signed out everywhere.\n")
        assert Person.signing_in(server, "Rauru", "three wise cuccos").get("/inbox/").status == 200
        assert "No account is named Zelda." in zurpg(server.data, "changepassword", "Zelda").stderr


def test_changepassword_says_in_one_sentence_that_there_is_no_site_or_an_older_one(tmp_path):
    for data, words in [
        (tmp_path / "none", "No site has been started"),
        (in_place(tmp_path).data, "Start it once"),
    ]:
        done = zurpg(data, "changepassword", "rauru")
        assert (done.stdout, done.stderr.count("\n"), words in done.stderr) == ("", 1, True)
