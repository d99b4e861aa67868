"""Works out whom effects reach, and gives them their chance to cancel (N2, N23)."""

from collections.abc import Iterable
from typing import assert_never

from msgspec import structs

from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter, Held
from rules.zurpg.battle.tasks import Apply, Frame, Moment
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import numbers, rolling, statuses
from rules.zurpg.engine.evaluate import Context, applies, asks_about_other
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.play_context import Play
from rules.zurpg.language.effects import PICKED
from rules.zurpg.language.properties import properties_of
from rules.zurpg.language.validation import within

Recipient = tuple[Frame, Fighter]


def is_aimed(battle: Battle, frame: Frame, effect: language.Effect) -> bool:
    if isinstance(effect, language.Give):
        return not (COMMON.get(effect.status) or battle.entry(frame.ref).statuses[effect.status]).field
    return properties_of(effect).is_aimed


def _named(battle: Battle, frame: Frame, who: language.Who, among: list[Fighter]) -> list[Fighter]:
    me = battle.fighters[frame.me]
    match who:
        case "self" | "other" | "giver":
            id = {"self": frame.me, "other": frame.other, "giver": frame.giver}[who]
            return [f for f in among if f.id == id]
        case "a_fallen":
            return sorted((f for f in among if not f.alive), key=lambda f: (f is not me, f.side != me.side))
        case "everyone":
            return among
        case "kin":
            kin = battle.cast[me.id].kin
            return [f for f in among if f is me or (kin and battle.cast[f.id].kin == kin)]
        case "allies" | "an_ally" | "other_allies":
            return [f for f in among if f.side == me.side and not (who == "other_allies" and f is me)]
        case "enemies" | "an_enemy" | "another_enemy":
            spared = (frame.other, *frame.others) if who == "another_enemy" else ()
            return [f for f in among if f.side != me.side and f.id not in spared]
        case _:
            assert_never(who)


def _is_for_each_target(effect: language.Effect) -> bool:
    amounts = (field for field in structs.astuple(effect) if isinstance(field, language.Measure))
    return effect.to == "other" or asks_about_other(*effect.when, *effect.unless, *amounts)


def recipients_of(battle: Battle, frame: Frame, effect: language.Effect) -> list[Recipient]:
    """Lists whom the effect would reach now, or be picked from.

    A revival reaches the dead, and all else the standing.
    """
    frames = [frame]
    if frame.others and _is_for_each_target(effect) and not properties_of(effect).steers:
        frames = [structs.replace(frame, other=id, others=()) for id in frame.others]
    frames = [each for each in frames if applies(Context.of(battle, each), effect)]
    if not is_aimed(battle, frame, effect):
        return [(each, battle.fighters[frame.me]) for each in frames[:1]]
    among = [f for f in battle.in_order if f.present and f.alive != isinstance(effect, language.Revive)]
    if properties_of(effect).needs_two:
        among = [fighter for fighter in among if fighter.id != frame.me]
    return [(each, fighter) for each in frames for fighter in _named(battle, each, effect.to, among)]


def removable(context: Context, target: Fighter, effect: language.Remove) -> list[Held]:
    """Lists the target's statuses that the effect names, and the field if it names that."""
    battle = context.battle

    def is_named(held: Held) -> bool:
        return any(battle.is_called(held, key, context.ref) for key in effect.statuses)

    own = [held for held in target.statuses if is_named(held) or battle.status(held).category in effect.categories]
    return [*own, battle.field] if battle.field and is_named(battle.field) else own


def would_do_nothing(battle: Battle, frame: Frame, effect: language.Effect, target: Fighter) -> bool:
    """Tells whether an effect would plainly do nothing, so that nobody need be asked. It looks behind no veil."""
    context = Context.of(battle, frame)
    match effect:
        case language.Heal(hearts, magic):
            if target.id in battle.veiled and frame.me not in battle.veiled:
                return False
            lacks_hearts = target.hearts < numbers.max_hearts(battle, target)
            lacks_magic = target.magic < numbers.stat(battle, target, "magic")
            return not ((hearts and lacks_hearts) or (magic and lacks_magic))
        case language.Remove():
            return effect.bonuses == "none" and not removable(context, target, effect)
        case language.Cover(reverse):
            return bool(
                statuses.why_not_cover(battle, *((target, context.me) if reverse else (context.me, target)))
            )
        case language.Steal():
            return not target.equipped
        case language.Release():
            return not (context.me.stored or (context.use and context.use.released))
        case language.Reroll():
            use, contest = context.use, context.contest
            return bool(use and contest and not rolling.reroll_could_matter(battle, use, contest))
        case language.FollowUp() | language.Perform() | language.Repeat() | language.Choose() | language.Note():
            return False
        case language.Damage() | language.Siphon() | language.Drain() | language.Transfer() | language.Kill():
            return False
        case language.Bonus() | language.Give() | language.RerollPoints() | language.ExtraAction():
            return False
        case language.End() | language.Revive() | language.Leave() | language.Summon() | language.Store():
            return False
        case language.Adjust() | language.Cancel() | language.Delay():
            return False
        case _:
            assert_never(effect)


def open_gate(play: Play, frame: Frame, fighter: Fighter, effects: Iterable[language.Effect]) -> int:
    """Opens the moment at which a fighter may cancel what an action is about to do to it."""
    context = Context.of(play.battle, frame)
    assert context.moment
    gate = play.moment(Moment(context.moment.tags, frame.causes, context.moment.ref, context.moment.use))
    fires = triggered(play, "receiving_effect", fighter, context.me, gate)
    if "field" in context.moment.tags or not any(properties_of(each).can_be_blocked for each in effects):
        # Ruling: what is no effect by P5 is answered only by an ability that names it.
        fires = [f for f in fires if any(isinstance(p, language.Using) for c in f.trigger.when for p in within(c))]
    play.then(*fires)
    return gate


def offer_effects(
    play: Play,
    effects: tuple[language.Effect, ...],
    frame: Frame,
    unless_dead: str | None = None,
    spared: Iterable[str] = (),
) -> None:
    """Plays one EFFECT entry of the frame's action. Whoever it touches may first cancel their own share."""
    battle = play.battle
    touched: dict[str, list[language.Effect]] = {}
    for effect in effects:
        if is_aimed(battle, frame, effect) and effect.to not in PICKED:
            for _, fighter in recipients_of(battle, frame, effect):
                touched.setdefault(fighter.id, []).append(effect)
    gates = {id: play.moment(Moment(cancelled=True)) for id in spared}
    for id, share in touched.items():
        if id not in gates:
            gates[id] = open_gate(play, frame, battle.fighters[id], share)
    play.then(Apply(effects, frame, unless_dead, gates, offered=True))
