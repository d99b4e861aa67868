"""Scripted dice, and the checks that every game's scenes share."""

from rules.dice import Pool


class SceneFailure(AssertionError):
    pass


def only_keys(table, known, where):
    if unknown := set(table) - set(known):
        raise SceneFailure(f"unknown key in {where}: {', '.join(sorted(map(str, unknown)))}")
    return table


def same(what, actual, expected):
    if actual != expected:
        raise SceneFailure(f"{what} is {actual!r}, not {expected!r}")


class ScriptedDice:
    def __init__(self, rolls=None, d3=None, initiative=None, d10=None):
        scripts = {"pool": rolls, "d3": d3, "initiative": initiative, "d10": d10}
        self.left = {
            (kind, who): list(results)
            for kind, script in scripts.items()
            for who, results in (script or {}).items()
        }
        self.sizes = {}

    def _next(self, kind, who):
        if not self.left.get((kind, who)):
            raise SceneFailure(f"{who} makes an unscripted {kind} roll")
        return self.left[kind, who].pop(0)

    def roll(self, count, sides, *, who, why):
        return (self._next(why if why == "initiative" else f"d{sides}", who),)

    def pool(self, size, *, who, why):
        self.sizes.setdefault(who, []).append(size)
        return Pool((), self._next("pool", who))

    def check_used_up(self):
        same("what is left of the dice", {key: left for key, left in self.left.items() if left}, {})
