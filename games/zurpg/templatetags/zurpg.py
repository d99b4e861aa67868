"""Holds ZURPG's components, for a template that has `{% load zurpg %}`."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.models import Character
from compendium import models as compendium
from rules import words
from rules.zurpg import ZURPG
from rules.zurpg.content.entries import Enemy, Entry, Hero
from rules.zurpg.language import terms
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets.sheet import Sheet, enemy_sheet
from rules.zurpg.text.describe import describe
from rules.zurpg.text.guide import effects
from ui.components import REMEMBERED, gauge, icon, meter, money

register = template.Library()
register.simple_tag(effects, name="named_effects")

MOST_HEARTS_DRAWN = 20


@register.simple_tag
def rupees(amount: int) -> SafeString:
    return money(amount, "rupee", "Rupees")


@register.simple_tag
@lru_cache(REMEMBERED)
def hearts(now: int, most: int) -> SafeString:
    if most > MOST_HEARTS_DRAWN:
        return gauge("Hearts", icon("heart") + meter("hearts", now, most), now, most)
    row = mark_safe("<i></i>" * now + '<i class="lost"></i>' * (most - now))
    return gauge("Hearts", format_html('<span class="heart-row">{}</span>', row), now, most)


@register.simple_tag
@lru_cache(REMEMBERED)
def magic(now: int, most: int) -> SafeString:
    return gauge("Magic", icon("magic") + meter("magic", now, most), now, most)


@register.simple_tag
def affinity(name: str) -> SafeString:
    return format_html('<span class="chip {}">{}{}</span>', name, icon(name), words.label(name))


@register.filter
def rules_text(entry: Entry) -> str:
    return " ".join(rule.text for rule in describe(for_players(entry)))


@register.inclusion_tag("zurpg/components/vitals.html")
def vitals(character: Character, sheet: Sheet | None = None) -> dict[str, Any]:
    sheet = sheet or character.fighter_sheet
    return {
        **sheet.condition(character.condition),
        "max_hearts": sheet.most("hearts", character.condition),
        "max_magic": sheet.most("magic", character.condition),
    }


@register.inclusion_tag("zurpg/components/numbers.html")
def numbers(sheet: Sheet) -> dict[str, Any]:
    rows = []
    for stat in terms.STATS:
        total, base = sheet.sum(stat), sheet.stats.get(stat, 0)
        if stat.endswith("regen") and not total.total:
            continue
        row: dict[str, object] = {
            "stat": stat,
            "value": total.total,
            "sources": total.parts[1:],
            "base": base,
        }
        if stat in terms.BOUGHT:
            row |= {"value": base, "bonus": words.signed(total.total - base)}
        elif stat == "initiative":
            row |= {"value": sheet.initiative, "base": sheet.initiative_dice}
        rows.append(row)
    return {"rows": rows}


@register.filter
def stat_totals(fighter: Hero | Enemy) -> list[tuple[str, object]]:
    """Lists a hero's stats, or an enemy's with its abilities counted."""
    if isinstance(fighter, Hero):
        return [(stat, fighter.stats[stat]) for stat in terms.BOUGHT]
    sheet = enemy_sheet(fighter)
    totals: dict[str, object] = {
        stat: total for stat in terms.STATS if (total := sheet.sum(stat).total) or stat in terms.ROLLED
    }
    return list({**totals, "initiative": sheet.initiative}.items())


@register.filter
def kit(hero: Hero) -> list[compendium.Entry]:
    """Returns the entries of a ready-made hero's race, passives and gear."""
    keys = dict.fromkeys([hero.race, *hero.passives, *hero.gear])
    known = {each.key: each for each in compendium.Entry.objects.filter(game=ZURPG, key__in=keys)}
    return [known[key] for key in keys]
