"""A table on the real server, and people who reach it without a browser."""

import json
import re
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from websockets.sync.client import connect

TOKEN = "t" * 32
SET_UP = """
import json
from tests.site.world import *
from accounts.models import User
from characters import portraits
from ui import pictures
from quests import party, postings, sessions
people = {name: User.objects.create_user(name) for name in ("dm", "ana", "cai", "outsider")}
User.objects.filter(username="dm").update(role="owner")
quest = postings.post(people["dm"], title="The Well", story="Dry.", party_size=2)
heroes = [hero_of(people["ana"], "tamsin"), hero_of(people["cai"], "dorrum")]
portraits.set_portrait(heroes[0], pictures.redrawn(picture(), pictures.Crop()))
for hero in heroes:
    party.join(quest, hero)
sessions.open_next(quest)
cookies = {name: client_of(user).cookies["zurpg_session"].value for name, user in people.items()}
print(json.dumps({"sessions": cookies, "entries": {key: entry(key).pk for key in ("keese", "bomb", "hero-pim")}}))
"""


class Person:
    def __init__(self, server, session):
        self.server, self.cookie, self.headers = server, f"zurpg_session={session}; csrftoken={TOKEN}", {}

    @classmethod
    def signing_in(cls, server, username, password):
        answer = cls(server, "").ask("POST", "/accounts/login/", {"username": username, "password": password})
        return cls(server, re.search(r"zurpg_session=(\w+)", str(answer.headers))[1])

    def ask(self, method, path, data):
        return self.send(method, path, urlencode(data), "application/x-www-form-urlencoded")

    def upload(self, path, picture, **data):
        fields = {**data, "picture": SimpleUploadedFile("picture.png", picture)}
        return self.send("POST", path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)

    def send(self, method, path, body, kind):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=90)
        headers = {"Cookie": self.cookie, "X-CSRFToken": TOKEN, "X-Table-After": "0", **self.headers}
        headers["Content-Type"] = kind
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def get(self, path):
        return self.ask("GET", path, {})

    def post(self, path, **data):
        return self.ask("POST", path, data).status

    def listen(self, after=0, origin=""):
        address = f"ws://127.0.0.1:{self.server.port}/tables/1/socket/?after={after}"
        origin = self.server.url if origin == "" else origin
        return connect(address, origin=origin, additional_headers={"Cookie": self.cookie}, proxy=None)


def people_at(server):
    return {name: Person(server, session) for name, session in server.filled_with["sessions"].items()}


def soon(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def updates(socket):
    """For half a minute in all, since heartbeats would keep a wait for each one alive."""
    deadline = time.monotonic() + 30
    while True:
        yield json.loads(socket.recv(timeout=deadline - time.monotonic()))


def until_present(socket, users):
    next(update for update in updates(socket) if update.get("present") == users)


def lines_until(socket, last):
    numbers = []
    for update in updates(socket):
        numbers += [number for number, _ in update.get("lines", [])]
        if numbers and numbers[-1] >= last:
            break
    return numbers
