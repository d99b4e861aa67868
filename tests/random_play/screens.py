"""Everyone's open page. Each change is drawn twice: as a push draws it, and as a page that asks afresh gets it."""

from functools import cache

from django.urls import reverse

from tables import log
from tables.models import Table
from tables.projection import Projection
from tests.random_play import forms
from tests.site.world import client_of


def _shown(html):
    assert "<blink" not in html, "What somebody typed has become markup."
    return html


class Screens:
    def __init__(self, table_id, monkeypatch):
        self.table_id, self.client_of = table_id, cache(client_of)
        self.last, self.sequel, self.moves = 0, None, []
        self.updates, self.seats = {}, {}
        monkeypatch.setattr(log, "wake", lambda table_id, move=None: self.moves.append(move))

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

    def _pushed(self):
        """What the hub would draw from memory, if it could."""
        move = self.moves[-1]
        return Projection.after(self.sequel, move) if move and self.sequel else None

    def redraw(self, readers):
        if not self.moves:
            return
        pushed, self.updates = self._pushed(), {}
        if not pushed:
            table = Table.objects.get(pk=self.table_id)
            self.seats = {seat.user: seat for seat in table.seats.select_related("user", "character")}
            self.sequel = Projection(table).sequel()
        for user in readers:
            if user in self.seats:
                asked = self.update(user)
                if pushed:
                    self._compare(pushed, self.seats[user], asked)
        if pushed:
            self.sequel = pushed.sequel()
        self.last = (pushed.table if pushed else table).last_number
        self.moves.clear()

    def _compare(self, pushed, seat, asked):
        update, following = pushed.update(seat, self.last), pushed.following(seat)
        assert [list(line) for line in update.lines] == asked["lines"]
        for name, html in (update.panels | (following.panels if following else {})).items():
            # Of the buttons, a push leaves out some odds.
            assert _shown(html) == asked["panels"][name] or "data-lacks-odds" in html, (
                f"The push of {name} differs."
            )
