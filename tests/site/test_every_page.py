"""A smoke test of the pages, short enough for `make quick`. test_access.py tries every person at every address."""

from django.test import Client

from combat.bench import runs
from tests.site.everything import everything
from tests.site.test_access import ALLOWED


def test_every_address_answers_those_whom_it_is_for(monkeypatch):
    monkeypatch.setattr(runs, "MOST_SLICES", 0)
    (cookies, addresses), client, failed = everything(), Client(), []
    for route, address in addresses.items():
        for who in ALLOWED[route] & {"visitor", "player", "dm", "owner"}:
            client.cookies = cookies[who]
            status = client.get(address, {"who": "c1"}).status_code
            if status >= 400 and status != 405:  # which is the answer of one that takes only forms
                failed.append((route, who, status))
    assert failed == []
