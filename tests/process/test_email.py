import socket
from email import message_from_bytes

import pytest
from aiosmtpd.controller import Controller

from tests.process.table import Person, soon
from tests.sites import site

FILLING = "from accounts.models import User; User.objects.create_user('ana', 'three wise cuccos')"


class Postbox:
    def __init__(self):
        self.letters = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("typo"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(message_from_bytes(envelope.content))
        return "250 OK"


@pytest.fixture
def smtp():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (controller := Controller(Postbox(), hostname="127.0.0.1", port=port)).start()
    yield controller
    controller.stop()


def test_a_refused_address_is_reported_and_can_be_mended_at_once(tmp_path, smtp):
    variables = {
        "ZURPG_EMAIL_URL": f"smtp+plain://127.0.0.1:{smtp.port}",
        "ZURPG_EMAIL_FROM": "zurpg@example.org",
        "ZURPG_URL": "http://127.0.0.1",
    }
    with site(tmp_path, FILLING, **variables) as server:
        ana = Person.signing_in(server, "ana", password := "three wise cuccos")
        assert ana.post("/accounts/email/", email="typo@example.org", password=password) == 302
        soon(lambda: b"could not be sent to typo@example.org" in ana.get("/inbox/").body)
        assert ana.post("/accounts/email/", email="ana@example.org", password=password) == 302
        soon(lambda: [letter["To"] for letter in smtp.handler.letters] == ["ana@example.org"])
    assert "Traceback" not in server.output, server.output
