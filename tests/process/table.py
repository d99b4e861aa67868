"""A table on the real server, and people who reach it without a browser."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from websockets.sync.client import connect

TOKEN = "t" * 32
SET_UP = """
import json
from tests.site.world import *
from accounts.models import User
from quests import party, postings, sessions
people = {name: User.objects.create_user(name) for name in ("dm", "ana", "cai", "outsider")}
User.objects.filter(username="dm").update(role="owner")
quest = postings.post(people["dm"], key="k", title="The Well", story="Dry.", party_size=2)
for name, hero in (("ana", "tamsin"), ("cai", "dorrum")):
    party.join(quest, hero_of(people[name], hero))
sessions.open_next(quest)
print(json.dumps({name: client_of(user).cookies["zurpg_session"].value for name, user in people.items()}))
"""


class Person:
    def __init__(self, server, session):
        self.server, self.cookie = server, f"zurpg_session={session}; csrftoken={TOKEN}"

    def post(self, path, **data):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=30)
        headers = {"Cookie": self.cookie, "X-CSRFToken": TOKEN, "X-Table-After": "0"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            connection.request("POST", path, urlencode(data), headers)
            return connection.getresponse().status
        finally:
            connection.close()

    def listen(self, after=0, origin=""):
        address = f"ws://127.0.0.1:{self.server.port}/tables/1/socket/?after={after}"
        origin = self.server.url if origin == "" else origin
        return connect(address, origin=origin, additional_headers={"Cookie": self.cookie}, proxy=None)


def seat_people(server):
    return {name: Person(server, session) for name, session in json.loads(server.run(SET_UP)).items()}


def lines_until(socket, last):
    numbers = []
    while not numbers or numbers[-1] < last:
        numbers += [number for number, _ in json.loads(socket.recv(timeout=20)).get("lines", [])]
    return numbers
