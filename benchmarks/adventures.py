"""python -m benchmarks.adventures [--quick] [--json]: built-in and generated adventures, played with no DM."""

import argparse
import json
import os
import secrets
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import cycle, islice
from multiprocessing import get_context
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

import django
from django.core.management import call_command


class Effort(NamedTuple):
    runs_of_each: int  # built-in job
    dungeons: int
    parties: int  # that measure a dungeon's wins


FULL, QUICK = Effort(3, 32, 100), Effort(1, 4, 100)
SIZES = (8, 12, 10, 16, 6, 12, 24)  # seven, so that each meets every difficulty
PROCESSES = 2


def open_a_site(folder):
    """Each process has a new site of its own."""
    for name in [name for name in os.environ if name.startswith("ZURPG_") or name == "DATABASE_URL"]:
        del os.environ[name]
    os.environ |= {"ZURPG_DATA": mkdtemp(dir=folder), "DJANGO_SETTINGS_MODULE": "zurpg_site.settings"}
    django.setup()
    call_command("migrate", verbosity=0)


def on_the_site(name, *arguments):
    """By name, because models can be imported only once there is a site."""
    return getattr(import_module("benchmarks.live.trials"), name)(*arguments)


def trial(name, *arguments):
    try:
        return on_the_site(name, *arguments)
    except Exception:
        return Counter(runs=1, errors=1), f"{name}{arguments} failed:\n{traceback.format_exc()}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer runs and dungeons")
    parser.add_argument("--json", action="store_true", help="end with the figures as one JSON object")
    options = parser.parse_args()
    effort, totals = QUICK if options.quick else FULL, Counter()
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(PROCESSES, get_context("spawn"), open_a_site, (folder,)) as pool,
    ):
        jobs = pool.submit(on_the_site, "built_in_jobs").result()
        trials = [pool.submit(trial, "built_in", key) for key in jobs for _ in range(effort.runs_of_each)]
        trials += [
            pool.submit(trial, "generated", place, secrets.randbelow(10**9), rooms, effort.parties)
            for place, rooms in enumerate(islice(cycle(SIZES), effort.dungeons))
        ]
        for each in trials:
            counts, words = each.result()
            totals += counts
            print(words, flush=True)
    figures = {name: totals[name] for name in ("runs", "stuck", "errors")}
    figures |= {
        "built_in": len(jobs),
        "generated": effort.dungeons,
        "in_band": totals["in_band"] / effort.dungeons,
    }
    print(f"{totals['runs']} runs: {totals['stuck']} stuck, and {totals['errors']} errors")
    print(f"{totals['in_band']} of {effort.dungeons} generated dungeons are in their band")
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
