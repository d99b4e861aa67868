"""Puts into words the events that hold no secret number."""

from typing import assert_never

from rules.game import verdict
from rules.passages import WHOSE_TURN, Passage
from rules.skirmish.battle.events import Fact


def describe_fact(fact: Fact, who: str, other: str, words: str) -> Passage:
    """Returns the log's sentence for a fact, given the names of the two fighters and the event's own words."""
    match fact:
        case "turn":
            return Passage(f"{who}'s turn.", WHOSE_TURN)
        case "goes_on":
            return Passage(f"{who}'s turn goes on.", WHOSE_TURN)
        case "delays":
            return Passage(f"{who} delays, until: {words}", "effect")
        case "interrupts":
            return Passage(f"{who} acts now, on the trigger: {words}", "effect")
        case "delay_lost":
            return Passage(f"{who}'s delayed turn is lost.", "quiet")
        case "avoided":
            return Passage(f"{who} avoids {other}'s {words}.", "miss")
        case "boosts":
            return Passage(f"{who} uses the Boost of {words} on {other}.", "heal")
        case "uses":
            return Passage(f"{who} uses {words} on {other}.", "effect")
        case "rouses":
            return Passage(f"{who} rouses {other}.", "heal")
        case "status_ended":
            return Passage(f"{words} ends for {who}.", "quiet")
        case "fell":
            return Passage(f"{who} falls unconscious.", "death")
        case "woke":
            return Passage(f"{who} comes round.", "heal")
        case "joins":
            return Passage(f"{who} joins the encounter, at {words}.", "effect")
        case "became":
            return Passage(f"{other} takes a new form." if other == who else f"{other} becomes {who}.", "effect")
        case "crowded_out":
            return Passage(f"There is no room for {words} more.", "quiet")
        case "denied":
            return Passage(f"The DM rules that {who}'s trigger has not happened.", "overruled")
        case "pools_set":
            return Passage(f"The DM sets {who}'s pools.", "overruled")
        case "status_set":
            return Passage(f"The DM changes {who}'s Boons and Conditions.", "overruled")
        case "put":
            return Passage(f"The DM puts {who} at {words}.", "overruled")
        case "walls":
            return Passage(f"The DM changes the walls on {words}.", "overruled")
        case "improvised":
            return Passage(f"The DM improvises an attack for {who}.", "overruled")
        case "taken_out":
            return Passage(f"The DM takes {who} out of the encounter.", "overruled")
        case "brought_back":
            return Passage(f"The DM brings {who} back.", "overruled")
        case "side":
            return Passage(f"The DM puts {who} on the side of the {words}.", "overruled")
        case "reordered":
            return Passage(f"The DM moves {who} in the order.", "overruled")
        case "veiled":
            return Passage(f"The DM veils {who}.", "overruled")
        case "unveiled":
            return Passage(f"The DM unveils {who}.", "overruled")
        case "cancelled":
            return Passage("The DM cancels the attack.", "overruled")
        case "skipped":
            return Passage(f"The DM ends {who}'s turn.", "overruled")
        case "told_at_end":
            return Passage("The DM will have this encounter told at its end.", "overruled")
        case "told_now":
            return Passage("The DM asks for each action to be described.", "overruled")
        case "called_off":
            return Passage("The DM ends the encounter.", "overruled")
        case "befalls":
            return Passage(f"By the DM's word: {words}.", "overruled")
        case "ended":
            return Passage(verdict(words), "round")
        case _:
            assert_never(fact)
