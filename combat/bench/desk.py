"""Runs the bench for the approval desk.

It tries a character without what it asks for, with it, and with the best that anyone can get.
"""

from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.requests import dm_of
from characters.models import Character, Version
from combat.bench import trying
from combat.bench.runs import MOST_SLICES, Run, chances
from combat.bench.worker import Arm
from combat.per_game import GAME_BATTLES
from compendium.models import Entry
from rules.games import GAMES

ROUNDS = 6  # times through the gauntlet
MOST_RIVALS = 30


def _rivals(character: Character, version: Version) -> list[Entry]:
    shelf = GAME_BATTLES[character.game].rivals(version.content.kind, version.proposal.kind)
    dearest_first = shelf.exclude(name=version.content.name).order_by(F("price").desc(nulls_last=True), "id")
    return list(dearest_first[:MOST_RIVALS])


@require_POST
def try_version(request: HttpRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(Version.objects.known_to(dm_of(request)).filter(wish=""), pk=version_id)
    proposal, run = version.proposal, Run.resumed(request.POST.get("run", ""))
    character = Character.objects.with_sheets().get(pk=proposal.character_id)
    held = character.possessions.all()
    asked = proposal.part.waiting_possession(character, proposal)
    others = [each for each in held if each != asked and each.entry_id != proposal.entry_id]
    plain = character.part.trial_sheet(character, others)  # without the version that the new one would replace
    as_they_are = character.part.trial_sheet(character, [each for each in held if each != asked])
    game = GAMES[character.game]
    foes, ranks = trying.gauntlet(game), (asked.rank, asked.with_drawback) if asked else (1, False)

    def arm(name: str, thing: Any, rounds: int, seed: int) -> Arm:
        sheet = game.content.having(plain, thing, *ranks) if thing else as_they_are
        return Arm(name, trying.alone_against(game, sheet, foes), rounds * len(foes), seed)

    rivals = {str(entry.pk): entry for entry in _rivals(character, version)}
    heats = [arm(name, entry.content, 1, seed=1) for name, entry in rivals.items()]
    finals = [arm("without", None, ROUNDS, 2), arm("with", version.content, ROUNDS, 2)]
    names = ["As they are", f"With {version.content.name}"]
    if heats and not run.has_finished(heats) and run.slices < MOST_SLICES // 2:
        run.advance(heats)
        progress = run.progress(heats + finals) | {"finished": False}
    else:
        if heats:  # tried again with other dice, so that luck in the heats does not count
            best = rivals[max(heats, key=lambda each: run.tally(each).wins / max(1, run.tally(each).battles)).name]
            finals.append(arm("best", best.content, ROUNDS, 2))
            names.append(f"With {best}, {GAME_BATTLES[character.game].best_rival}")
        run.advance(finals)
        progress = run.progress(heats + finals) | {"finished": run.has_finished(finals)}
    tallies = list(zip(names, map(run.tally, finals), strict=True))
    context = {
        **progress,
        "rows": [(name, chances(tally)["win"]) for name, tally in tallies if tally.decided],
        "undecided": [(name, tally) for name, tally in tallies if tally.undecided],
        "character": character,
        "battles": run.tally(finals[0]).battles,
    }
    return render(request, "combat/bench/desk.html", context)
