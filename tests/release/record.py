"""Writes down what `fill.py` made. Like it, this runs only in a checkout of a1101e0."""

import json
from hashlib import sha256
from io import StringIO

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from accounts.models import Door, User
from characters.models import Character, Entry
from combat.models import Battle
from quests.models import Prepared
from tables.models import Line, Seat
from tests.release import BACKUP, EXPORTS, FACTS
from tests.release.pages import parse
from tests.server import zurpg
from tests.site.world import client_of, get

PASSWORD = "three cuccos for %s"
STATS = ("power", "courage", "wisdom", "armor")


class Record:
    def __init__(self):
        self.facts = {"pages": [], "said": [], "secrets": [], "tables": {}}

    def page(self, reader, address, *texts):
        self.facts["pages"].append({"reader": reader.username, "address": address, "texts": texts})

    def said(self, quest, reader, *texts):
        self.facts["said"].append({"reader": reader.username, "table": quest.table_id, "texts": texts})

    def secret(self, quest, words, *audience):
        self.facts["secrets"].append({"table": quest.table_id, "words": words, "for": list(map(str, audience))})

    def battle(self, name, quest, player, broken=False):
        (client := client_of(quest.dm)).raise_request_exception = False
        assert client.get(quest.table.get_absolute_url()).status_code == (500 if broken else 200)
        people = {"dm": quest.dm.username, "player": player.username}
        self.facts["tables"][name] = {"table": quest.table_id, "quest": quest.pk, **people}

    def turn(self, reader, quest):
        return parse(get(reader, "table", quest.table_id).text).by_id("turn").text

    def hero(self, hero):
        page = parse(client_of(hero.owner).get(hero.get_absolute_url()).text)
        known = {
            "name": hero.name,
            "id": hero.pk,
            "owner": hero.owner.username,
            "gear": sorted({str(each) for each in hero.possessions.all()}),
            "ledger": sorted({line.why for line in hero.ledger.all()}),
        }
        if hero.is_skirmish:
            sheet = hero.skirmish_sheet
            return known | {"ap": hero.advancement_points, "pools": [sheet.most("sp"), sheet.most("wp")]}
        balances = {"Rupees": hero.rupees, "Heart Containers": hero.heart_containers}
        balances |= {"Reroll Points": hero.reroll_points, "Experience": hero.experience}
        return known | {
            "balances": {name: amount for name, amount in balances.items() if amount},
            "numbers": {stat: page.by_id(f"number-{stat}").all("b")[0].text for stat in STATS},
            "hearts": [hero.sheet.current("hearts", hero.condition), hero.sheet.sum("hearts").total],
            "equipped": sorted(str(each) for each in hero.possessions.all() if each.equipped),
        }

    def pictures(self):
        for hero in Character.objects.exclude(portrait=""):
            yield hero.owner, reverse("portrait", args=[hero.pk])
        for step in Prepared.objects.exclude(picture=""):
            yield step.quest.dm, reverse("prepared_picture", args=[step.quest_id, step.pk])
        for line in Line.objects.all():
            if line.data.get("picture"):
                reader = line.table.seats.filter(character__isnull=False).first().user
                yield reader, reverse("line_picture", args=[line.table_id, line.number])
        for entry in Entry.objects.filter(kind="map", author__isnull=False):
            yield entry.author, reverse("entry_picture", args=[entry.pk])
        for battle in Battle.objects.defer(None):
            if battle.state.get("picture"):
                yield battle.table.seats.first().user, reverse("backdrop", args=[battle.token])

    def lines(self):
        """How many each reader is sent."""
        for seat in Seat.objects.filter(user__is_active=True).exclude(
            table=self.facts["tables"]["undone"]["table"]
        ):
            count, upto = 0, seat.table.last_number
            while upto:
                page = get(seat.user, "earlier_lines", seat.table_id, upto=upto).json()
                count, upto = count + len(page["lines"]), page["after"]
            yield {
                "reader": str(seat.user),
                "table": seat.table_id,
                "last": seat.table.last_number,
                "count": count,
            }

    def write(self, exported, shut_out):
        people = User.objects.filter(is_active=True).order_by("id")
        for entry in Entry.objects.filter(author__isnull=False):
            self.page(entry.author, entry.get_absolute_url(), entry.name, *filter(None, [entry.content.text]))
        for form, file in EXPORTS.items():
            file.write_bytes(get(exported.owner, "download", exported.pk, form).content)
        previews = {}
        for form, file in EXPORTS.items():
            call_command("import_profile", file, "--preview", stdout=(printed := StringIO()))
            preview = json.loads(printed.getvalue())
            previews[form] = {name: preview[name] for name in preview if name not in ("entries", "warnings")}
            previews[form]["entries"] = [[each["name"], each["equipped"]] for each in preview["entries"]]
        self.facts |= {
            "passwords": {each.username: PASSWORD % each for each in people},
            "accounts": {str(each): [each.role, each.time_zone, each.email] for each in people},
            "shut_out": {name: PASSWORD % name for name in shut_out},
            "invitation": Door.objects.get().invitation,
            "calendar": reverse("own_calendar", args=[exported.owner.calendar_token]),
            "heroes": [self.hero(each) for each in Character.objects.with_sheets().filter(owner__in=people)],
            "notices": {
                str(each): [notice.text for notice in each.notices.order_by("-id")[:3]] for each in people
            },
            "lines": list(self.lines()),
            "replays": [
                {"address": each.get_absolute_url(), "title": each.title, "steps": each.steps.standing().count()}
                for each in Battle.objects.finished()
            ],
            "pictures": [
                {
                    "reader": str(reader),
                    "address": at,
                    "sha256": sha256(client_of(reader).get(at).content).hexdigest(),
                }
                for reader, at in self.pictures()
            ],
            "previews": previews,
        }
        FACTS.write_text(json.dumps(self.facts, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        done = zurpg(settings.DATA_FOLDER, "backup", BACKUP)
        assert done.returncode == 0, done.stderr
