"""Everyone's open page. Each change is drawn twice: as a push draws it, and as a page that asks afresh gets it."""

from functools import cache

from django.urls import reverse

from tables import log
from tables.models import Table
from tables.projection import Projection
from tables.updates import UpdateBuilder
from tests.random_play import forms
from tests.site.world import client_of


def _shown(html):
    assert "<blink" not in html, "What somebody typed has become markup."
    return html


class Screens:
    def __init__(self, table_id, monkeypatch):
        self.table_id, self.client_of = table_id, cache(client_of)
        self.last, self.wakes = 0, []
        self.pushed = {}  # for each user, the panels as all the pushes so far have left them
        self.updates, self.seats = {}, {}
        monkeypatch.setattr(log, "wake", self.wakes.append)

    def get(self, user, address, **query):
        response = self.client_of(user).get(address, query)
        assert response.status_code == 200, f"{address} is a {response.status_code} for {user}."
        _shown(response.text)
        return response

    def post(self, user, address, body):
        """As table.js sends it. Returns the refusal, if there is one."""
        response = self.client_of(user).post(address, body, headers={"X-Table-After": str(self.last)})
        assert response.status_code in (204, 409), f"{address} is a {response.status_code} for {user}."
        return response.json()["refusal"] if response.status_code == 409 else None

    def update(self, user):
        if user not in self.updates:
            address = reverse("catch_up", args=[self.table_id])
            self.updates[user] = self.get(user, address, after=self.last).json()
        return self.updates[user]

    def panel(self, user, name):
        return forms.read(self.update(user)["panels"][name])

    def redraw(self, readers):
        if not self.wakes:
            return
        self.updates, projection = {}, Projection(Table.objects.get(pk=self.table_id))
        pushing, self.seats = (
            UpdateBuilder(projection, with_more=False),
            {seat.user: seat for seat in projection.table.seated.values()},
        )
        for user in readers:
            if user in self.seats:
                self._compare(
                    user, pushing.update(self.seats[user], self.last, all_panels=user not in self.pushed)
                )
        self.pushed = {user: panels for user, panels in self.pushed.items() if user in self.updates}
        self.last = projection.table.last_number
        self.wakes.clear()

    def _compare(self, user, push):
        asked = self.update(user)
        assert [list(line) for line in push.lines] == asked["lines"]
        self.pushed[user] = self.pushed.get(user, {}) | push.panels
        for name, html in self.pushed[user].items():
            # Of the buttons, a push leaves out those under More.
            assert _shown(html) == asked["panels"][name] or "data-lacks-more" in html, (
                f"The push of {name} differs."
            )
