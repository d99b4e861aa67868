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
from zurpg_site.server import network

PASSWORDS = ["2024#Secret", "2024?Secret", "2024/Secret", "x#Secret", "a@b/Secret", "[Secret", "Secret%ab"]


def read_password(monkeypatch, variable, written):
    monkeypatch.setenv("ZURPG_EMAIL_FROM", "impa@example.org")
    if variable == "DATABASE_URL":
        monkeypatch.setenv(variable, f"postgres://me:{written}@db.test/play")
        return environment.postgresql()["HOST"], environment.postgresql()["PASSWORD"]
    monkeypatch.setenv(variable, f"smtp://me:{written}@db.test")
    server = environment.email("https://play.example.org")
    return server["EMAIL_HOST"], server["EMAIL_HOST_PASSWORD"]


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

    @pytest.mark.parametrize("password", ["p@ss", "100%", "a:b", "50%off", "a+b", "007", "$HOME"])
    def test_works_as_typed_where_it_has_one_meaning(self, monkeypatch, variable, password):
        assert read_password(monkeypatch, variable, password) == ("db.test", password)


def test_a_databases_option_may_hold_an_at_sign(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db.test/play?user=me@server")
    assert environment.postgresql()["OPTIONS"]["user"] == "me@server"


def test_a_database_is_named_as_written(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://%2Frun%2Fpostgresql/c++?password=007&sslmode=require")
    database = environment.postgresql()
    assert (database["HOST"], database["NAME"]) == ("/run/postgresql", "c++")
    assert (database["OPTIONS"]["password"], database["OPTIONS"]["sslmode"]) == ("007", "require")


def test_a_databases_address_may_name_a_schema(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db.test/play?currentSchema=zurpg")
    options = environment.postgresql()["OPTIONS"]
    assert (options.get("options"), options.get("currentSchema")) == ("-c search_path=zurpg", None)


@pytest.mark.parametrize("url", ["postgres://db.test", "postgres://db.test/", "sqlite:///play", "db.test/play"])
def test_a_url_that_names_no_database_on_postgresql_is_refused(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(SystemExit, match=r"^DATABASE_URL must look like"):
        environment.postgresql()


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://mail.test", 587, ["EMAIL_USE_TLS"]),
        ("smtp://mail.test:2525?email_use_tls=0", 2525, ["EMAIL_USE_TLS"]),
        ("smtps://mail.test", 465, ["EMAIL_USE_SSL"]),
        ("smtp+plain://mail.test", 25, []),
    ],
)
def test_a_mail_servers_scheme_gives_its_port_and_its_encryption(monkeypatch, url, port, encryption):
    monkeypatch.setenv("ZURPG_EMAIL_URL", url)
    monkeypatch.setenv("ZURPG_EMAIL_FROM", "impa@example.org")
    server = environment.email("https://play.example.org")
    assert server["EMAIL_PORT"] == port
    assert [name for name in ("EMAIL_USE_TLS", "EMAIL_USE_SSL") if server.get(name)] == encryption


@pytest.mark.parametrize("written", ["$100", "-5", "1e3", "1234567890"])
def test_a_purse_that_is_no_whole_number_is_refused(monkeypatch, written):
    monkeypatch.setenv("ZURPG_STARTING_RUPEES", written)
    with pytest.raises(SystemExit, match=r"^ZURPG_STARTING_RUPEES must be a whole number"):
        environment.whole_number("ZURPG_STARTING_RUPEES", 1000)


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
