"""This view tries one of an adventure's battles, or a whole route through it, on the test bench."""

from functools import lru_cache
from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adventures.bench import parties, results
from adventures.models import Adventure
from adventures.views.access import readable_adventure
from combat.bench.runs import Run, chances, lengths
from combat.bench.worker import Arm
from rules.adventures import model, route_finding, routes
from rules.adventures.route_finding import Route, Step
from rules.games import GAMES
from rules.refusal import Refusal

BATTLES, PARTIES = 400, 200  # how many are tried of one battle, and of a route
USUAL_PARTY, LARGEST_PARTY = 4, 8
SHORTEST, EVERYTHING = "the shortest route", "every room"


class TrialForm(forms.Form):
    thing = forms.ChoiceField(
        label="What to try",
        required=False,
        error_messages={"invalid_choice": "That battle is no longer in the adventure. Choose what to try."},
    )
    heroes = forms.TypedChoiceField(
        label="Ready-made heroes", choices=[(n, n) for n in range(1, LARGEST_PARTY + 1)], coerce=int
    )

    def __init__(self, request: HttpRequest, content: model.Adventure, has_a_party: bool) -> None:
        super().__init__({"thing": request.GET.get("thing"), "heroes": request.GET.get("heroes", USUAL_PARTY)})
        self.battles = {thing.id: Step(room, thing) for room, thing in content.things() if thing.battle}
        battles = [
            (id, f"{thing.name} ({content.rooms[room].name})") for id, (room, thing) in self.battles.items()
        ]
        whole = [(SHORTEST, "The shortest route"), (EVERYTHING, "A route that does everything")]
        choice: Any = self.fields["thing"]
        choice.choices = [("The whole adventure", whole), *([("One battle", battles)] if battles else [])]
        if has_a_party:
            del self.fields["heroes"]


@lru_cache(4)
def _found(encoded: bytes, is_everything: bool) -> Route:
    """Finds a route, and caches it, since each slice of a run needs it again."""
    content = msgspec.json.decode(encoded, type=model.Adventure)
    return route_finding.everything(content) if is_everything else route_finding.shortest(content)


def _slice(request: HttpRequest, adventure: Adventure, arm: Arm, route: Route) -> dict[str, Any]:
    run = Run.resumed(request.POST.get("run", ""))
    run.advance([arm])
    tally = run.tally(arm)
    stops = results.stops(adventure, route, tally)
    return run.progress([arm]) | {"tally": tally, "chances": chances(tally), "stops": stops}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def try_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    """Shows the page, or for a POST plays one more slice of its run."""
    adventure = readable_adventure(request, adventure_id)
    content, own = adventure.content, parties.own_party(adventure)
    form = TrialForm(request, content, has_a_party=bool(own))
    context: dict[str, Any] = {"adventure": adventure, "form": form, "own": [each.sheet.name for each in own]}
    route = None
    if form.is_valid():
        choice, size = form.cleaned_data["thing"], form.cleaned_data.get("heroes", 0)
        battle = form.battles.get(choice)
        context |= {"battle": battle, "is_everything": choice == EVERYTHING, "size": size}
        try:
            route = [battle] if battle else _found(msgspec.json.encode(content), choice == EVERYTHING)
        except Refusal as refusal:
            context["why_not"] = refusal.reason
    if route is None or request.method != "POST":
        told = {"address": request.get_full_path(), "way": results.in_words(adventure, route)} if route else {}
        return render(request, "adventures/bench/page.html", context | told)
    entries = {key: entry.content for key, entry in adventure.entries.items()}
    travelling = [own] if own else parties.ready_made(adventure.game, size)
    journeys = routes.journeys(GAMES[adventure.game], route, entries, travelling)
    # After an edit the run starts afresh, since its stops are counted by their places in the route.
    arm = Arm(f"version {adventure.version}", journeys, BATTLES if battle else PARTIES, add=routes.add)
    context |= _slice(request, adventure, arm, route)
    if battle:
        return render(request, "adventures/bench/battle.html", context | {"lengths": lengths(context["tally"])})
    return render(request, "adventures/bench/route.html", context)
