"""Puts into words the events that hold no number."""

from typing import assert_never

from rules.passages import Passage
from rules.zurpg.battle.events import Fact


def describe_fact(fact: Fact, fighter: str, other: str, name: str) -> Passage:
    """Returns the log's sentence for a fact, given the names of two fighters and an ability, status or item."""
    match fact:
        case "opened":
            return Passage(f"{fighter} is unnoticed, and may sneak up.", "effect")
        case "carried_in":
            return Passage(f"{fighter} comes in with {name}.", "effect")
        case "pounced":
            return Passage(f"{fighter} has sneaked up, and strikes first.", "effect")
        case "joined":
            return Passage(f"{fighter} joins the battle.", "plain")
        case "became":
            return Passage(
                f"{other} takes a new form." if other == fighter else f"{other} becomes {fighter}.", "effect"
            )
        case "crowded_out":
            return Passage(f"There is no room for {name} more.", "quiet")
        case "left":
            return Passage(f"{fighter} leaves the battle.", "death")
        case "died":
            return Passage(f"{fighter} falls.", "death")
        case "charged":
            return Passage(f"{fighter} charges {name}.", "plain")
        case "status_gained":
            return Passage(f"{fighter} gets {name}.", "effect")
        case "status_ended":
            return Passage(f"{name} ends for {fighter}.", "quiet")
        case "status_resisted":
            return Passage(f"{fighter} is immune to {name}.", "effect")
        case "bonus_ended":
            return Passage(f"{fighter}'s Bonus from {name} ends.", "quiet")
        case "field_began":
            return Passage(f"The field becomes {name}.", "effect")
        case "field_ended":
            return Passage(f"{name} ends.", "quiet")
        case "covered":
            return Passage(f"{fighter} covers {other}.", "effect")
        case "cover_ended":
            return Passage(f"{fighter} no longer covers {other}.", "quiet")
        case "cover_refused":
            return Passage(f"{fighter} does not cover {other}.", "quiet")
        case "redirected":
            return Passage(f"{fighter} takes the attack for {other}.", "effect")
        case "failed":
            return Passage(f"{fighter}'s {name} fails.", "miss")
        case "dodged":
            return Passage(f"{fighter} avoids the attack, with {name}.", "miss")
        case "effect_cancelled":
            return Passage(f"{fighter}'s {name} cancels the effect.", "effect")
        case "recovery_failed":
            return Passage(f"{fighter} is {name}, and recovers nothing.", "effect")
        case "cheated_death":
            return Passage(f"{fighter} is {name}, and does not die.", "effect")
        case "delayed":
            return Passage(f"{fighter}'s {name} is put off.", "effect")
        case "resumed":
            return Passage(f"{fighter}'s delayed {name} goes off.", "effect")
        case "countered":
            return Passage(f"{fighter} counters {other}!", "effect")
        case "declined":
            return Passage(f"{fighter} does not {name}.", "quiet")
        case "chose":
            return Passage(f"{fighter} chooses: {name}.", "plain")
        case "rerolled":
            return Passage(f"{fighter} rerolls, with {name}.", "effect")
        case "reroll_gained":
            return Passage(f"{fighter} gets a reroll from {name}.", "quiet")
        case "extra_action":
            return Passage(f"{fighter} gets another action from {name}.", "effect")
        case "turn_goes_on":
            return Passage(f"{fighter}'s turn goes on, since that earned something more to do.", "effect")
        case "stored":
            return Passage(f"{fighter} stores the attack's effects.", "effect")
        case "stole":
            return Passage(f"{fighter} steals {name} from {other}.", "effect")
        case "item_returned":
            return Passage(f"{fighter} gets {name} back from {other}.", "heal")
        case "used_up":
            return Passage(f"{fighter}'s {name} is used up.", "quiet")
        case "switched":
            return Passage(f"{fighter} now has {name} equipped.", "plain")
        case "changed_side":
            return Passage(f"The DM moves {fighter} to the {name} side.", "overruled")
        case "overruled":
            return Passage(f"The DM {name}.", "overruled")
        case _:
            assert_never(fact)
