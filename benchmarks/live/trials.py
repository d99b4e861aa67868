"""The trials of `benchmarks.adventures`. Each returns what it counts, and a line that tells it."""

import secrets
from collections import Counter

from adventures.generating import store
from benchmarks.live.explorer import Explorer, Stuck
from quests.jobs.publishing import put_up
from quests.models import Job
from rules.adventures.generating import dungeons, orders, parties
from rules.games import GAMES


def built_in_jobs():
    return list(Job.objects.exclude(key="").order_by("id").values_list("key", flat=True))


def _explored(job):
    explorer = Explorer(job)
    try:
        run = explorer.play()
    except Stuck as why:
        return Counter(runs=1, stuck=1), f"STUCK with {explorer.hero}: {why}"
    return Counter(runs=1), f"{explorer.hero} cleared it in {run.rounds} rounds, with {len(run.falls)} wipes"


def built_in(key):
    counts, words = _explored(Job.objects.get(key=key))
    return counts, f"{key}: {words}"


def generated(place, seed, rooms, sample):
    """The difficulties take turns, and then the games."""
    games, difficulties = [key for key in GAMES if orders.themes_of(key)], list(orders.BANDS)
    difficulty = difficulties[place % len(difficulties)]
    order = orders.Order(
        games[(place + place // len(difficulties)) % len(games)], seed, rooms, difficulty=difficulty
    )
    adventure, band = dungeons.generate(order), orders.BANDS[difficulty]
    wins = parties.wins(adventure, order, sample, secrets.randbelow(10**9))
    counts, words = _explored(put_up(store(None, adventure), party_size=order.party_size))
    if band.holds(wins):
        counts["in_band"] = 1
    measured = f"{wins:.0%} win, {'in' if band.holds(wins) else 'OUT OF'} {band.least:.0%} to {band.most:.0%}"
    return counts, f"{order.game}, seed {seed}, {rooms} rooms, {difficulty}: {measured}; {words}"
