"""These forms set up a practice, and answer a challenge."""

from typing import Any

from django import forms

from accounts.models import User, name_key
from characters.models import Character
from combat.per_game import GAME_BATTLES
from combat.practice.arena import MOST_FRIENDS
from compendium.models import Entry
from compendium.pickers import FoesForm, Shelf
from rules.game import FOES, PARTY
from rules.games import GAMES
from rules.words import listed, tallied
from ui.art.fields import DrawingField

MOST_FOES = 12


class HeroForm(forms.Form):
    def __init__(self, data: Any, user: User, game: str) -> None:
        super().__init__(data)
        self.user, self.game = user, game
        own = Character.objects.filter(owner=user, game=game, retired=False).with_sheets()
        self.own = {f"own-{each.pk}": each for each in own}
        self.ready_made = {f"hero-{each.pk}": each for each in Entry.objects.heroes(game)}
        groups = (("Your own", self.own), ("Ready-made", self.ready_made))
        choices = [(title, [(key, each.name) for key, each in group.items()]) for title, group in groups if group]
        self.fields["hero"] = forms.ChoiceField(label="Fight as", choices=choices)

    def sheet(self) -> Any:
        key = self.cleaned_data["hero"]
        content: Any = key in self.ready_made and self.ready_made[key].content
        if content:
            return GAMES[self.game].content.hero_sheet(content)
        return self.own[key].part.trial_sheet(self.own[key], self.own[key].possessions.all())


class PracticeForm(HeroForm, FoesForm):
    allies = forms.CharField(
        label="Friends beside you", max_length=200, required=False, help_text="Their names, with commas between."
    )
    rivals = forms.CharField(
        label="Friends against you", max_length=200, required=False, help_text="They must accept the challenge."
    )

    def __init__(self, data: Any, user: User, game: str) -> None:
        super().__init__(data, user, game)
        own_fields = GAME_BATTLES[game].practice_fields(user)
        self.fields |= own_fields
        self.fields["scenery"] = DrawingField("scenery", label="Where", blank="Anywhere")
        self.setting_fields = [self[name] for name in ("hero", *own_fields, "allies", "rivals")]
        self.offer_foes(Shelf("published-enemies", user, game), MOST_FOES)

    def _people(self, field: str) -> list[User]:
        people = []
        for name in filter(None, map(str.strip, self.cleaned_data[field].split(","))):
            person = User.objects.filter(name_key=name_key(name), is_active=True).first()
            if person is None or person == self.user:
                raise forms.ValidationError(f"Nobody else here is called {name}.")
            people.append(person)
        return people

    def clean_allies(self) -> list[User]:
        return self._people("allies")

    def clean_rivals(self) -> list[User]:
        return self._people("rivals")

    def others(self) -> dict[User, str]:
        return dict.fromkeys(self.cleaned_data["allies"], PARTY) | dict.fromkeys(self.cleaned_data["rivals"], FOES)

    def title(self) -> str:
        foes = tallied(foe.name for foe in self.foes())
        return f"{self.user} against {listed([*map(str, self.cleaned_data['rivals']), *foes])}"[:120]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        if not (self.foes() or self.cleaned_data["rivals"]):
            raise forms.ValidationError("Choose a foe below, or name a friend to challenge.")
        if len(self.foes()) > MOST_FOES or len(self.others()) > MOST_FRIENDS:
            raise forms.ValidationError(f"A practice takes at most {MOST_FOES} foes and {MOST_FRIENDS} friends.")
