"""Grants the blessing that lets a character take the Spirit affinity."""

from django import forms
from django.db import transaction

from accounts.models import User
from characters.judging import for_the_record, tell_owner
from characters.locks import change
from characters.models import Character
from ui.fields import NameField


class BlessingForm(forms.Form):
    spirit = NameField(max_length=80, label="Blessed by", help_text="The mythical spirit who gave the blessing.")


@transaction.atomic
def bless(dm: User, character: Character, *, version: int, spirit: str) -> str:
    character = change(character, version)
    character.blessing = for_the_record(dm, character, f"{spirit}, recorded by {dm}")
    character.save(update_fields=["blessing"])
    return tell_owner(character, f"{character} is blessed, and may take the Spirit affinity.")
