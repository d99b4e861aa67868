import asyncio
import secrets
import socket
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks import crashes
from tests.process.table import SET_UP, Person, people_at
from tests.server import zurpg
from tests.sites import site

URL = "https://play.example.org"


def test_three_kills_in_the_middle_of_play_lose_nothing(tmp_path):
    with site(tmp_path, **crashes.SETTINGS) as server:
        found = asyncio.run(crashes.measure(server, kills=3, tables=2))
    assert (found["missing"], found["half_applied"], found["lines_wrong_on_screens"]) == ([], [], 0)
    assert found["acknowledged"] > 18


@pytest.mark.once
def test_behind_an_https_proxy_the_deploy_check_is_clean_and_the_site_works(tmp_path):
    with site(tmp_path, SET_UP, ZURPG_URL=URL, ZURPG_LOG="requests") as server:
        check = zurpg(server.data, "check", "--deploy", "--fail-level", "WARNING", **server.variables)
        assert check.stdout == "System check identified no issues (2 silenced).\n"
        ana = people_at(server)["ana"]
        assert (ana.get("/rules/").headers["Location"], ana.get("/healthz").body) == (f"{URL}/rules/", b"ok\n")

        # As a proxy sends them, with the browser's Host and with its own.
        for host in ("play.example.org", f"127.0.0.1:{server.port}"):
            ana.headers = {"Host": host, "Origin": URL, "X-Forwarded-Proto": "https"}
            page = ana.get("/accounts/me/")
            assert "Secure" in page.headers["Set-Cookie"]
            assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
            assert f'value="{URL}/calendars/' in page.body.decode()
            assert ana.post("/tables/1/say/", text="Hello") == 204
        with ana.listen(origin=URL) as listening:
            assert "Hello" in listening.recv(timeout=20)
        with pytest.raises(InvalidStatus):
            ana.listen(origin="https://elsewhere.test")

        def signing_in(address, password):
            visitor = Person(server, "")
            visitor.headers = ana.headers | {"X-Forwarded-For": address}
            return visitor.post("/accounts/login/", username="dm", password=password)

        assert [signing_in("192.0.2.1", "guess") for _ in range(5)] == [200] * 4 + [429]
        assert signing_in("192.0.2.2", "guess") == 200
        ana.get(f"/accounts/email/{(token := secrets.token_hex())}/")
        ana.headers["Origin"] = "https://elsewhere.test"
        assert ana.post(f"/welcome/{token}/") == 403
    assert "POST '/tables/1/say/' by user 2: 204" in server.output
    assert token not in server.output and "guess" not in server.output


@pytest.mark.once
def test_too_large_a_request_is_refused_before_it_is_sent(people):
    server = people["ana"].server
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("POST", "/accounts/login/", headers={"Content-Length": "64000001"})
    response = connection.getresponse()
    assert (response.status, "That was too large" in response.read().decode()) == (413, True)
    connection.close()

    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as unsized:
        unsized.sendall(b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\n")
        unsized.sendall((b"100000\r\n" + bytes(2**20) + b"\r\n") * 62)
        assert unsized.recv(12) == b"HTTP/1.1 413"
