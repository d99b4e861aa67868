"""One battle, from its first step to its replay."""

import json
import re
from datetime import timedelta
from random import Random

from django.urls import reverse

from combat.models import Battle
from tests.random_play import forms
from tests.random_play.casts import Cast
from tests.random_play.screens import Screens

PATIENCE = 60  # things done, after which the DM hurries the battle to its end
MOST = 1500
_NOT_IN_PASSING = ("/tools/end/", "/close/")


def _is_a_move(button):
    return button["name"] == "command" and button.form.id == "turn"


def _appeal(move):
    """Mostly attacks and steps towards a foe, or no battle would end."""
    if not move.aims or re.search(":(boost-|item-|rush)", move.aims["id"]):
        return 1
    return 6 if "data-completes" in move.aims or move.aims["id"].endswith(":move") else 1


class Sitting:
    def __init__(self, seed, monkeypatch, clock):
        self.luck, self.clock = Random(seed), clock
        self.cast = cast = Cast(seed, self.luck)
        self.quest = None if cast.is_practice else cast.on_a_quest()
        self.table = self.quest.table if self.quest else cast.in_the_arena().table
        self.screens = Screens(self.table.pk, monkeypatch)
        self.screens.wakes.append(None)
        self.battle = None
        self.look()

    @property
    def players(self):
        return [user for user, seat in self.screens.seats.items() if not (seat.is_dm or seat.watching)]

    @property
    def awaited(self):
        """The person whom the battle waits for; None for the autopilot."""
        if not self.battle or self.battle.autopilot_waits is not None:
            return None
        combatant = None if self.battle.waits_for_the_dms_word else self.battle.played.get(self.battle.waiting_for)
        return (combatant.proxy or combatant.player) if combatant else self.cast.dm

    def look(self):
        self.battle = Battle.objects.filter(table=self.table).order_by("id").last()
        player = self.awaited if self.awaited in self.players else self.luck.choice([self.cast.ana, self.cast.cai])
        self.screens.redraw([self.cast.dm, player, self.cast.spectator])

    def send(self, user, address, body):
        print(user, address, body)  # pytest shows the story of a battle that fails
        refusal = self.screens.post(user, address, body)
        if refusal:
            print("   ", refusal)
        self.look()
        return refusal

    def press(self, user, button):
        refusal = self.send(user, button.address, forms.filled(button, self.luck))
        assert not (refusal and _is_a_move(button)), f"The page offered a move that is refused: {refusal}"

    def wait(self, user, timer):
        self.clock.shift(timedelta(seconds=max(0, float(timer["data-seconds"])) + 0.1))
        version = self.battle.version
        self.send(user, timer["data-tick"], {})
        assert self.battle.version > version, "The time was up, and nothing happened."

    def take_a_turn(self):
        anyone = self.luck.choice(list(self.screens.seats))
        if not (user := self.awaited):
            return self.wait(anyone, self.screens.panel(anyone, "actions").by_id["pace"])
        page = self.screens.panel(user, "actions")
        moves = list(filter(_is_a_move, page.buttons))
        assert moves, f"The battle waits for {user}, who has no button."
        if "data-tick" in page.by_id.get("clock", ()) and self.luck.random() < 0.15:
            return self.wait(anyone, page.by_id["clock"])
        if self.quest and self.luck.random() < 0.1:
            user = self.cast.dm
            moves = list(filter(_is_a_move, self.screens.panel(user, "actions").buttons))
        by_action = {}
        for move in moves:
            by_action.setdefault(move.aims["id"] if move.aims else move["value"], []).append(move)
        weights = [_appeal(each[0]) for each in by_action.values()]
        (alike,) = self.luck.choices(list(by_action.values()), weights)
        return self.press(user, self.luck.choice(alike))

    def open_a_popup(self, user, address):
        page = forms.read(self.screens.get(user, address).text)
        if page.popups and self.luck.random() < 0.3:
            self.open_a_popup(user, self.luck.choice(page.popups))
        elif buttons := page.buttons:
            self.press(user, self.luck.choice(buttons[:6] if "/rewind/" in address else buttons))

    def meddle(self, user):
        """Any pop-up or button on their page that belongs to the battle."""
        pages = [self.screens.panel(user, name) for name in ("stage", "actions", "battle_tools", "tools")]
        if pages[0].popups and self.luck.random() < 0.4:
            return self.open_a_popup(user, self.luck.choice(pages[0].popups))
        offered = [(address, None) for page in pages[1:] for address in dict.fromkeys(page.popups)]
        offered += [(b.address, b) for page in pages for b in page.buttons if not (b.aims or _is_a_move(b))]
        offered += [(b.address, b) for b in pages[1].buttons if b["id"] == "undo" or b.form.id == "reclaiming"] * 2
        offered = [each for each in offered if "/battles/" in each[0] and not each[0].endswith(_NOT_IN_PASSING)]
        if offered:
            address, button = self.luck.choice(offered)
            return self.press(user, button) if button else self.open_a_popup(user, address)
        return None

    def interrupt(self):
        """Out of turn: a delayed turn, or something that may be done at any time."""
        user = self.luck.choice(list(self.screens.seats))
        if moves := list(filter(_is_a_move, self.screens.panel(user, "actions").buttons)):
            self.press(user, self.luck.choice(moves))

    def edit_the_map(self):
        page = self.screens.panel(self.cast.dm, "stage")
        if "build" not in page.by_id:
            return
        _, _, across, down = map(int, page.by_id["grid"]["viewbox"].split())
        squares = [[self.luck.randrange(across), self.luck.randrange(down)] for _ in range(3)]
        token = self.luck.choice([id for id in page.by_id if id.startswith("token-")]).removeprefix("token-")
        command = self.luck.choice(
            [{"type": "ToggleWalls", "squares": squares}, {"type": "PutAt", "fighter": token, "to": squares[0]}]
        )
        body = {"version": self.battle.version, "command": json.dumps(command)}
        self.send(self.cast.dm, page.form("map-tools").action, body)

    def come_or_go(self):
        cast, leaver = self.cast, self.luck.choice(self.players)
        if self.quest and cast.latecomer.characters.count() == 0:
            cast.join(self.quest, cast.latecomer)
            self.look()
            self.open_a_popup(cast.dm, reverse("tool", args=[self.table.pk, self.battle.pk, "latecomer"]))
        elif len(self.players) > 1:
            print(leaver, "leaves")
            if self.quest:
                address, body = (
                    reverse("leave_quest", args=[self.quest.pk]),
                    {"character": leaver.characters.get().pk},
                )
            else:
                address, body = self.table.practice.get_absolute_url(), {"decline": ""}
            assert self.screens.client_of(leaver).post(address, body).status_code == 302
            self.look()

    def adjourn(self):
        for _ in ("close", "open"):
            buttons = self.screens.panel(self.cast.dm, "tools").buttons
            self.press(self.cast.dm, next(each for each in buttons if "/sessions/" in each.address))

    def hurry(self):
        """The DM fells the foes, so that there is something to pay, or else calls it off."""
        dm, ids = self.cast.dm, [self.table.pk, self.battle.pk]
        for id in self.battle.state["order"] if self.luck.random() < 0.8 else ():
            if self.battle.waiting_for and self.battle.state["fighters"][id]["side"] != "party":
                body = {"version": self.battle.version, "hearts": 0, "sp": 0}
                self.send(dm, reverse("tool", args=[*ids, "vitals"]) + f"?fighter={id}", body)
        if self.battle.waiting_for:
            self.open_a_popup(dm, reverse("tool", args=[*ids, "end"]))

    def do_something(self):
        doings = {self.take_a_turn: 60, self.interrupt: 5, self.come_or_go: 1}
        doings[lambda: self.meddle(self.luck.choice(list(self.screens.seats)))] = 8
        if self.quest:
            doings |= {lambda: self.meddle(self.cast.dm): 30, self.edit_the_map: 2, self.adjourn: 0.5}
        self.luck.choices(list(doings), list(doings.values()))[0]()

    def fight(self):
        for count in range(MOST):
            if not self.battle.waiting_for:
                return
            if count < PATIENCE:
                self.do_something()
            elif self.quest:
                self.hurry()
            else:
                self.press(self.players[0], self.start_again())
                return
        raise AssertionError("The battle does not end.")

    def start_again(self):
        pages = [self.screens.panel(self.players[0], name) for name in ("stage", "actions")]
        return next(button for page in pages for button in page.buttons if button.address.endswith("/start/"))

    def pay(self):
        dm = self.cast.dm
        for user in self.players:
            self.meddle(user)
        while not self.battle.closed_at:
            self.fight()
            buttons = self.screens.panel(dm, "actions").form("closing").buttons
            close = next(each for each in buttons if each["id"] == "close-battle")
            self.press(dm, self.luck.choice(buttons) if self.luck.random() < 0.5 else close)

    def look_back(self):
        readers = list(self.screens.seats)
        for user in readers:
            self.screens.get(user, self.table.get_absolute_url())
            if self.quest:
                self.screens.get(user, reverse("transcript", args=[self.quest.pk, 1]))
        battle = Battle.objects.filter(table=self.table).order_by("id").first()
        if self.quest:
            self.screens.get(self.cast.dm, reverse("rewind", args=[self.table.pk, battle.pk]))
        if battle.waiting_for:  # no replay yet: one whose rival has left cannot start again
            assert self.table.practice.sparrers.count() == 1
            return
        for step in range(battle.steps.standing().count()):
            self.screens.get(self.cast.dm if step % 2 else None, battle.get_absolute_url(), step=step + 1)

    def play(self):
        if not self.quest:
            self.press(self.cast.ana, self.start_again())
        self.fight()
        if self.quest:
            self.pay()
        self.look_back()
