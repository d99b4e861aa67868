"""The real server, and a real mail server that wants STARTTLS and a password."""

import asyncio
import signal
import socket
import ssl
from email import message_from_bytes, policy
from subprocess import TimeoutExpired
from threading import Event
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.process.table import SET_UP, Person, people_at, soon
from tests.sites import needs_postgresql, site

PASSWORD = "2024#Se/cr?et@50%"
FILLING = f"""{SET_UP}
for user in User.objects.all():
    user.email = f"{{user.username}}@example.org"
    user.save()
"""
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


class PostOffice:
    def __init__(self, folder):
        self.received, self.logins, self.is_open = [], [], Event()
        self.is_open.set()
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(trusted := folder / "authority.pem")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.trusted = str(trusted)
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail.test",
            tls_context=context,
            require_starttls=True,
            auth_required=True,
            authenticator=self.check,
        )

    def check(self, server, session, envelope, mechanism, given):
        self.logins.append(given)
        return AuthResult(success=tuple(given) == (b"mailer", PASSWORD.encode()), handled=False)

    async def handle_DATA(self, server, session, envelope):
        await asyncio.to_thread(self.is_open.wait, 60)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def settings(self, password=PASSWORD, is_trusted=True):
        return {
            "ZURPG_EMAIL_URL": f"smtp://mailer:{quote(password, safe='')}@127.0.0.1:{self.port}",
            "ZURPG_EMAIL_FROM": "Impa <impa@example.org>",
            "ZURPG_URL": "http://play.example.org",
            **({"SSL_CERT_FILE": self.trusted} if is_trusted else {}),
        }


@pytest.fixture
def office(tmp_path):
    office = PostOffice(tmp_path)
    office.controller.start()
    yield office
    office.is_open.set()
    office.controller.stop()


def forget_password(server, name):
    assert Person(server, "").post("/accounts/forgotten/", who=name) < 400


@pytest.mark.once
def test_a_password_link_arrives_and_opens(office, tmp_path):
    with site(tmp_path, FILLING, **office.settings()) as server:
        forget_password(server, "ana")
        soon(lambda: office.received)
        (message,) = office.received
        assert (message["To"], message["From"]) == ("ana@example.org", "Impa <impa@example.org>")
        (link,) = (word for word in message.get_content().split() if word.startswith("http://play.example.org/"))
        opened = Person(server, "").get(link.removeprefix("http://play.example.org"))
        assert opened.headers["Location"].endswith("/set-password/")


@pytest.mark.once
@pytest.mark.parametrize(
    ("wrong", "reason"),
    [({"password": "hush hush"}, "535"), ({"is_trusted": False}, "certificate verify failed")],
)
def test_a_wrong_password_or_an_untrusted_certificate_is_logged_and_sends_nothing(office, tmp_path, wrong, reason):
    with site(tmp_path, FILLING, **office.settings(**wrong)) as server:
        forget_password(server, "ana")
        soon(lambda: "Could not send an email" in server.output)
        assert people_at(server)["cai"].get("/").status == 200
    assert (reason in server.output, office.received) == (True, [])
    assert bool(office.logins) == ("password" in wrong)
    assert not [word for word in ("hush", "2024#", "Traceback") if word in server.output]


@pytest.mark.parametrize(
    "workers", [pytest.param(1, marks=pytest.mark.once), pytest.param(2, marks=needs_postgresql)]
)
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
def test_emails_that_wait_are_sent_before_the_site_stops(office, tmp_path, how, workers):
    office.is_open.clear()
    with site(tmp_path, FILLING, workers=workers, **office.settings()) as server:
        for name in ("dm", "ana", "cai"):
            forget_password(server, name)
        server.process.send_signal(how)
        with pytest.raises(TimeoutExpired):
            server.process.wait(2)
        office.is_open.set()
        assert server.process.wait(60) == 0
    assert sorted(each["To"] for each in office.received) == [f"{n}@example.org" for n in ("ana", "cai", "dm")]
    assert "Traceback" not in server.output, server.output
