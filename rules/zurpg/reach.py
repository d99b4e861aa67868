"""Whom effects reach, and their chance to cancel them (N2, N23)."""

from rules.zurpg import language as say
from rules.zurpg.hooks import ready
from rules.zurpg.pending import Apply, Frame, Moment
from rules.zurpg.play import Play
from rules.zurpg.reading import Context, applies
from rules.zurpg.state import Fighter
from rules.zurpg.statuses import COMMON

PICKED = ("an_ally", "an_enemy", "another_enemy", "a_fallen")
# These act on the ability's owner, or on what is happening, whoever `to` names.
UNAIMED = (say.End, say.Summon, say.Store, say.Adjust, say.Cancel, say.Delay, say.Reroll, say.Note)
# These put nothing on a fighter, so there is nothing to cancel (P5).
_UNTOUCHING = (*UNAIMED, say.Cover, say.FollowUp, say.Repeat, say.Perform, say.Leave)


def reached(context: Context, frame: Frame, who: say.Who) -> list[Fighter]:
    battle, me = context.battle, context.me
    match who:
        case "self":
            return [me]
        case "other" | "giver":
            id = frame.other if who == "other" else frame.giver
            return [battle.fighters[id]] if id else []
        case "a_fallen":
            fallen = [fighter for fighter in battle.in_order if fighter.present and not fighter.alive]
            return sorted(fallen, key=lambda fighter: (fighter is not me, fighter.side != me.side))
        case "everyone":
            return battle.standing
        case "kin":
            kin = battle.cast[me.id].kin
            return [f for f in battle.standing if f is me or (kin and battle.cast[f.id].kin == kin)]
        case "allies" | "an_ally" | "other_allies":
            return [f for f in battle.standing if f.side == me.side and not (who == "other_allies" and f is me)]
        case "enemies" | "an_enemy" | "another_enemy":
            spared = frame.other if who == "another_enemy" else None
            return [f for f in battle.standing if f.side != me.side and f.id != spared]


def _touches(effect: say.Effect) -> bool:
    is_field = isinstance(effect, say.Give) and effect.status in COMMON and COMMON[effect.status].field
    return not is_field and not isinstance(effect, _UNTOUCHING) and effect.to not in PICKED


def offer(play: Play, effects: tuple[say.Effect, ...], frame: Frame, unless_dead: str | None = None) -> None:
    """One EFFECT entry of the action at the frame's moment. Each fighter that it touches may cancel it."""
    context = Context.of(play.battle, frame)
    assert context.moment
    tags, gates = context.moment.tags, {}
    for effect in effects if "field" not in tags else ():
        for fighter in reached(context, frame, effect.to) if _touches(effect) and applies(context, effect) else ():
            if fighter.id not in gates:
                gates[fighter.id] = play.moment(Moment(tags, frame.causes, context.moment.ref, context.moment.use))
                play.then(*ready(play, "receiving_effect", fighter, context.me, gates[fighter.id]))
    play.then(Apply(effects, frame, unless_dead, gates))
