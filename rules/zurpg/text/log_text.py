"""Puts events into words for the log. Nothing of a veiled fighter's numbers, pools or dice gets past here."""

from collections.abc import Collection, Sequence
from typing import assert_never

from rules.adventures.phases import PhaseBegan
from rules.game import PARTY, Viewer, verdict
from rules.passages import NARRATION, WHOSE_TURN, Cue, CueKind, Passage, ShownRoll
from rules.words import counted, label, listed, punctuated
from rules.zurpg.battle import events
from rules.zurpg.battle.state import Battle
from rules.zurpg.battle.tasks import Roll
from rules.zurpg.language.terms import AFFINITIES
from rules.zurpg.text.fact_phrases import describe_fact
from rules.zurpg.text.phrases import describe_bonus

# These would tell that a veiled fighter has Reroll Points or Magic to spare, or what it rolled.
_TELLTALE = ("declined", "rerolled", "reroll_gained")
_FACT_CUES: dict[events.Fact, CueKind] = {
    "died": "fall",
    "status_gained": "status",
    "joined": "rise",
    "became": "rise",
}


def _hearts_and_magic(hearts: int, magic: int) -> str:
    return listed(
        text for n, text in ((hearts, counted(abs(hearts), "Heart")), (magic, f"{abs(magic)} Magic")) if n
    )


class _LogWriter:
    def __init__(self, battle: Battle, viewer: Viewer) -> None:
        self.names = {id: sheet.name for id, sheet in battle.cast.items()} | {"": ""}
        self.hidden, self.for_dm, self.own = viewer.kept_from(battle.veiled), viewer.dm, viewer.own
        self.cast, self.script = battle.cast, battle.script
        self.hits: dict[str, Passage] = {}  # by defender, waiting for their damage

    def passage(self, event: events.Event) -> Passage | None:
        names = self.names
        match event:
            case events.Happened(fact, fighter, other, name):
                if fact in _TELLTALE and fighter in self.hidden:
                    return None
                if event.secret and not (self.for_dm or fighter in self.own):
                    return None
                told = describe_fact(fact, names[fighter], names[other], name)
                told.cue = Cue(_FACT_CUES[fact], at=(fighter,)) if fact in _FACT_CUES else None
                return told
            case events.InitiativeRolled():
                return self._initiative(event)
            case events.RoundStarted():
                return Passage(f"Round {event.round}", "round")
            case events.StandingsShown():
                notes = [
                    " | ".join([f"{names[s.fighter]}: {s.hearts}h, {s.magic}m", *s.notes])
                    for s in event.standings
                    if s.fighter not in self.hidden
                ]
                return Passage("How things stand", "quiet", notes=notes)
            case events.TurnStarted():
                return Passage(f"{names[event.fighter]}'s {'Bonus Turn' if event.bonus else 'turn'}.", WHOSE_TURN)
            case events.AbilityUsed():
                on = f" on {listed(names[id] for id in event.targets)}" if event.targets else ""
                shows_cost = event.magic and event.fighter not in self.hidden
                cost = f", for {event.magic} Magic ({event.magic_left} left)" if shows_cost else ""
                tint, _ = self._manner(event.fighter, event.ability)
                verb = "keeps up" if event.upkeep else "uses"
                return Passage(
                    f"{names[event.fighter]} {verb} {event.ability}{on}{cost}.",
                    cue=Cue("use", event.fighter, event.targets, tint),
                )
            case events.ChanceRolled():
                outcome = "takes effect" if event.came_up else "does nothing"
                text = f"{names[event.fighter]}'s {event.source} {outcome}"
                if event.fighter in self.hidden:
                    return Passage(f"{text}.", "effect") if event.came_up else None
                return Passage(
                    f"{text} ({event.face} on 1d{event.sides}).", "effect" if event.came_up else "quiet"
                )
            case events.AttackResolved():
                return self._attack(event)
            case events.DamageDealt():
                return self._damage(event)
            case events.Changed():
                return self._change(event)
            case events.BonusGained(fighter, stat, amount, source):
                if fighter in self.hidden:
                    return Passage(f"{names[fighter]}'s {label(stat)} is changed by {source}.", "effect")
                return Passage(f"{names[fighter]} gets {describe_bonus(amount, stat)} from {source}.", "effect")
            case events.Revived(fighter, hearts):
                if fighter in self.hidden:
                    return Passage(f"{names[fighter]} returns.", "heal", cue=Cue("rise", at=(fighter,)))
                return Passage(
                    f"{names[fighter]} returns with {counted(hearts, 'Heart')}.",
                    "heal",
                    hearts=(fighter, hearts),
                    cue=Cue("rise", at=(fighter,)),
                )
            case events.NumberSet(fighter, what, before, after):
                change = "" if fighter in self.hidden else f" from {before} to {after}"
                cue = Cue("rise", at=(fighter,)) if what == "Hearts" and before == 0 else None
                return Passage(f"The DM sets {names[fighter]}'s {what}{change}.", "overruled", cue=cue)
            case events.Noted(fighter, source, text, standing=True):
                title = f"For you to apply: {names[fighter]}'s {source}"
                return Passage(title, "quiet", notes=text.splitlines()) if self.for_dm else None
            case events.Noted(fighter, source, text):
                return (
                    Passage(f"For you to apply, from {names[fighter]}'s {source}: “{text}”", "overruled")
                    if self.for_dm
                    else None
                )
            case PhaseBegan():
                return event.told(self.script)
            case events.BattleEnded():
                return Passage(
                    ("The DM ends the battle. " if event.by_dm else "") + verdict(event.winner),
                    "round",
                    cue=Cue("victory") if event.winner == PARTY else None,
                )
            case _:
                assert_never(event)

    def _manner(self, fighter: str, ability: str) -> tuple[str, bool]:
        """Returns an ability's affinity, and whether it flies, as a spell or an arrow does. A veil hides both."""
        for holding in () if fighter in self.hidden else self.cast[fighter].holdings:
            for action in holding.entry.actions:
                if action.name == ability:
                    tint = next(
                        (str(each) for each in (holding.entry.affinity, *action.tags) if each in AFFINITIES), ""
                    )
                    is_ranged = action.attack is not None and action.attack.reach == "ranged"
                    return tint, is_ranged or holding.entry.kind == "spell"
        return "", False

    def _initiative(self, event: events.InitiativeRolled) -> Passage:
        # Who rolls again to break a tie would give away a veiled fighter's result.
        shows_ties = not any(id in self.hidden for id in event.order)
        rolls = [
            ShownRoll(
                f"{self.names[roll.fighter]}, {roll.dice}{' to break a tie' if roll.breaks_tie else ''}",
                roll.faces,
                sum(roll.faces),
                counts_successes=False,
            )
            for roll in event.rolls
            if roll.fighter not in self.hidden and (shows_ties or not roll.breaks_tie)
        ]
        return Passage(f"Initiative: {', '.join(self.names[id] for id in event.order)}.", rolls=rolls)

    def _shown(self, roll: Roll, with_kind: bool) -> ShownRoll:
        name = self.names[roll.fighter] + (f", {roll.kind}" if with_kind and roll.kind != "first" else "")
        extra = roll.result if len(roll.result.parts) > 1 or roll.result.factors else None
        return ShownRoll(
            name, roll.pool.faces, roll.result.total, pool=roll.size, explained=extra, fighter=roll.fighter
        )

    def _attack(self, event: events.AttackResolved) -> Passage:
        won, parties = event.attack > event.defence, (event.attacker, event.defender)
        verb = ("beats" if won else "does not beat") if event.contest else "hits" if won else "misses"
        text = f"{self.names[event.attacker]}'s {event.ability} {verb} {self.names[event.defender]}"
        if any(id in self.hidden for id in parties):
            # Only the roll that counted: a rolloff would tell what the veiled fighter scored.
            last = {
                roll.fighter: roll for roll in event.rolls if roll.fighter not in self.hidden and not roll.borrowed
            }
            rolls = [self._shown(roll, with_kind=False) for roll in last.values()]
        else:
            text += f", {event.attack} vs {event.defence}"
            rolls = [self._shown(roll, with_kind=True) for roll in event.rolls]
        tint, flies = self._manner(event.attacker, event.ability)
        kind: CueKind = "contest" if event.contest else "shot" if flies else "strike"
        cue = Cue(kind, event.attacker, (event.defender,), tint, missed=not won)
        passage = self.hits[event.defender] = Passage(
            f"{text}.", "hit" if won and not event.contest else "miss", rolls, cue=cue
        )
        return passage

    def _damage(self, event: events.DamageDealt) -> Passage | None:
        hit = self.hits.pop(event.fighter, None) if event.of_hit else None
        name, amount = self.names[event.fighter], event.damage.total
        if event.fighter in self.hidden:
            return None if event.of_hit else Passage(f"{name} suffers {event.source}.", "hit")
        left = f"({counted(event.hearts_left, 'Heart')} left)"
        passage = hit or Passage(f"{name} takes {amount} damage from {event.source} {left}.", "hit")
        if hit:  # a hit and its damage are one sentence
            hit.text = f"{hit.text[:-1]}: {amount} damage {left}."
        passage.hearts = (event.fighter, -amount)
        if event.by not in self.hidden and (hit or len(event.damage.parts) > 1 or event.damage.factors):
            passage.sums = [("Damage", event.damage)]
        return None if hit else passage

    def _change(self, event: events.Changed) -> Passage | None:
        name, amount = self.names[event.fighter], _hearts_and_magic(event.hearts, event.magic)
        if event.fighter in self.hidden:
            return Passage(f"{self.names[event.to]} siphons from {name}.", "hit") if event.to else None
        gains, hearts = event.hearts + event.magic > 0, (event.fighter, event.hearts) if event.hearts else None
        now = listed(
            t for n, t in ((event.hearts, f"{event.hearts_left}h"), (event.magic, f"{event.magic_left}m")) if n
        )
        if event.to:
            return Passage(f"{name} loses {amount} to {self.names[event.to]} ({now} left).", "hit", hearts=hearts)
        text = f"{name} recovers {amount} from" if gains else f"{name} loses {amount} to"
        return Passage(f"{text} {event.source} (now {now}).", "heal" if gains else "hit", hearts=hearts)


def tell(battle: Battle, happened: Sequence[events.Event], viewer: Viewer) -> list[Passage]:
    passages = list(filter(None, map(_LogWriter(battle, viewer).passage, happened)))
    for passage in passages:  # a name such as "Thump!" may have ended the sentence already
        if passage.text.endswith(".") and passage.tone != NARRATION:
            passage.text = punctuated(passage.text[:-1])
    return passages


def touches(event: events.Event, fighters: Collection[str]) -> bool:
    """Tells whether an event says more of these fighters than that their turn has come."""
    named = (getattr(event, role, "") for role in ("fighter", "other", "attacker", "defender", "by", "to"))
    return not isinstance(event, events.TurnStarted) and any(id in fighters for id in named)
