"""Holds the template filter that puts a prepared check into words."""

from django import template

from games.zurpg.quests.check_terms import prepared_check
from quests.models import Prepared

register = template.Library()


@register.filter
def check_in_words(step: Prepared) -> str:
    return prepared_check(step).in_words(for_dm=True)
