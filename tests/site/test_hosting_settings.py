from urllib.parse import quote

import ifaddr
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Notice
from storage.inserting import insert_all
from tests.site.world import at_table, client_of
from tests.sites import needs_sqlite
from zurpg_site import environment
from zurpg_site.mail_server import mail_server
from zurpg_site.server import network

PASSWORDS = ["2024#Secret", "2024?Secret", "2024/Secret", "x#Secret", "a@b/Secret", "[Secret", "Secret%ab"]


def read_password(monkeypatch, variable, written):
    monkeypatch.setenv("ZURPG_EMAIL_FROM", "impa@example.org")
    if variable == "DATABASE_URL":
        monkeypatch.setenv(variable, f"postgres://me:{written}@db.test/play")
        return environment.postgresql()["HOST"], environment.postgresql()["PASSWORD"]
    monkeypatch.setenv(variable, f"smtp://me:{written}@db.test")
    server = mail_server("https://play.example.org")
    return server.host, server.password


@pytest.mark.parametrize("variable", ["DATABASE_URL", "ZURPG_EMAIL_URL"])
class TestAPasswordInAUrl:
    @pytest.mark.parametrize("password", PASSWORDS)
    def test_is_refused_where_it_would_be_misread_and_works_written_as_advised(
        self, monkeypatch, variable, password
    ):
        with pytest.raises(SystemExit, match=f"^{variable} must look like.*written as %23") as refusal:
            read_password(monkeypatch, variable, password)
        assert "Secret" not in str(refusal.value)
        assert read_password(monkeypatch, variable, quote(password, safe="")) == ("db.test", password)

    @pytest.mark.parametrize("password", ["p@ss", "100%", "a:b", "50%off"])
    def test_works_as_typed_where_it_has_one_meaning(self, monkeypatch, variable, password):
        assert read_password(monkeypatch, variable, password) == ("db.test", password)


def test_a_databases_option_may_hold_an_at_sign(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db.test/play?user=me@server")
    assert environment.postgresql()["OPTIONS"]["user"] == "me@server"


@needs_sqlite
def test_a_line_is_written_in_sql_that_sqlite_3_34_knows(quest, ana, monkeypatch):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    with CaptureQueriesContext(connection) as queries:
        assert at_table(ana, "say", quest.table_id, text="Hello").status_code == 204
        assert [each["sql"] for each in queries if "RETURNING" in each["sql"]] == []
    assert quest.table.lines.last().data["text"] == "Hello"


@pytest.mark.parametrize("can_return", [True, pytest.param(False, marks=needs_sqlite)])
def test_rows_that_are_saved_together_get_their_ids(ana, monkeypatch, can_return):
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", can_return)
    insert_all(notices := [Notice(user=ana, text=text) for text in "abc"])
    assert [Notice.objects.get(pk=each.pk).text for each in notices] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("names", "addresses", "expected"),
    [
        (["*"], ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.7"], "10.0.0.7"),
        (["*"], ["10.8.0.2", "192.168.1.20"], "192.168.1.20"),
        (["localhost", "den.lan", "127.0.0.1"], ["192.168.1.20"], "den.lan"),
        (["127.0.0.1"], ["192.168.1.20"], ""),
    ],
)
def test_the_site_names_itself_by_what_a_friend_can_reach_and_it_answers_to(
    monkeypatch, names, addresses, expected
):
    adapters = [ifaddr.Adapter("if", "if", [ifaddr.IP(each, 24, "if")]) for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.network_name(names) == expected


@pytest.mark.parametrize(
    ("browsed", "on_the_network", "linked"),
    [
        ("127.0.0.1:8000", "http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("localhost:8000", "http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("[::1]:8000", "http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0:8000", "http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("den.lan:8000", "http://192.168.1.20:8000", "http://den.lan:8000"),
        ("127.0.0.1:8000", "", "http://127.0.0.1:8000"),
    ],
)
def test_an_invitation_names_an_address_for_friends_or_says_that_it_has_none(
    settings, posted, dm, browsed, on_the_network, linked
):
    settings.ALLOWED_HOSTS, settings.NETWORK_URL = ["*"], on_the_network
    page = client_of(dm).get(posted.get_absolute_url(), headers={"Host": browsed}).text
    assert f'value="{linked}{reverse("invitation", args=[posted.invitation])}"' in page
    assert ("only on this computer" in page) == (not on_the_network)
