"""These are the forms of the board: a quest's notice and its outcome, a poster, and a claim to its price."""

from typing import Any

from django import forms

from accounts.models import User
from characters.models import Character
from compendium.pickers import LongSelect, PickOne, PickSeveral, Shelf
from quests.models import Admission, Difficulty, Quest
from quests.own_copies import LONGEST_STORY, notice_from
from quests.per_game import GAME_QUESTS
from quests.postings import notice_of
from quests.purses import has_rupees
from rules.games import GAMES, default_game
from ui.art.catalogue import PLAIN_SCENERY
from ui.art.fields import DrawingField
from ui.fields import NameField, ProseField, Stepper
from ui.versions import VersionField, VersionForm, version_of

MAX_PARTY = 12


class QuestForm(forms.Form):
    title = NameField(max_length=120)
    story = ProseField(
        max_length=LONGEST_STORY, rows=7, help_text="Who needs help, and why. The board shows how it begins."
    )
    client = NameField(max_length=80, required=False)
    place = NameField(max_length=80, required=False)
    scenery = DrawingField("scenery", help_text="It is on the notice, and in each room that has none of its own.")
    difficulty = forms.ChoiceField(choices=Difficulty.choices, initial=Difficulty.FAIR)
    length = forms.IntegerField(label="Sessions", min_value=1, max_value=99, initial=3, widget=Stepper)
    party_size = forms.IntegerField(min_value=1, max_value=MAX_PARTY, initial=4, widget=Stepper)
    admission = forms.ChoiceField(label="Who may join", choices=Admission.choices)
    splits = forms.BooleanField(label="The party may split up", required=False, initial=True)
    spectators = forms.BooleanField(
        label="Allow spectators",
        required=False,
        help_text="Anyone with an account can read the log, and make asides. They see no whisper or secret.",
    )

    def __init__(self, data: Any, dm: User, quest: Quest | None = None, game: str = "") -> None:
        notice = notice_of(quest) if quest else {}
        initial = {**notice, "version": version_of(notice)} if quest else {}
        initial["scenery"] = initial.get("scenery") or PLAIN_SCENERY
        super().__init__(data, initial=initial)
        fields = self.fields
        fields["scenery"].required = False
        self.game = quest.game if quest else game or default_game()
        self.own_fields = GAME_QUESTS[self.game].notice_fields()
        fields |= self.own_fields
        items = Shelf("items", dm, self.game)
        for name, shelf, label, help_text in (
            ("issued", items, "Issued gear", "Each hero is lent one of each, until the quest ends."),
            ("prizes", items, "Prizes", "One of each for the party. You assign them at the end."),
            (
                "follows",
                Shelf("outcomes", dm),
                "Follows from",
                "Outcomes in the chronicle that this quest builds on.",
            ),
        ):
            fields[name] = PickSeveral(shelf, initial.get(name, ()), label=label, help_text=help_text)
        if quest:
            fields["version"] = VersionField()
        else:
            self._offer_adventures(dm)

    def _offer_adventures(self, dm: User) -> None:
        self.fields["adventure"] = PickOne(
            Shelf("adventures", dm, self.game),
            required=False,
            empty_label="A blank one, to write as I go",
            help_text="The quest plays its own copy. A title or story that you leave blank is the adventure's.",
        )
        for name in ("title", "story"):
            self.fields[name].required = self.is_bound and not self.data.get("adventure")
        self.use_required_attribute = False

    def clean(self) -> None:
        posting = self.cleaned_data
        if adventure := posting.get("adventure"):
            for name, value in notice_from(adventure).items():
                if not posting.get(name) or (name == "scenery" and posting[name] == PLAIN_SCENERY):
                    posting[name] = value

    @property
    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("length", "party_size", *self.own_fields)]

    @property
    def long_lists(self) -> list[forms.BoundField]:
        return [self[name] for name in ("issued", "prizes", "follows") if len(self[name])]


class PassForm(forms.Form):
    to = forms.ModelChoiceField(
        User.objects.none(), label="Pass it to", empty_label="Choose a DM", widget=LongSelect
    )

    def __init__(self, data: Any, dm: User) -> None:
        super().__init__(data, auto_id="pass-%s")
        field: Any = self.fields["to"]
        field.queryset = User.objects.dms().exclude(pk=dm.pk).order_by("name_key")
        self.others = list(field.queryset.values_list("pk", "username"))
        field.widget.choices = [("", field.empty_label), *self.others]


class OutcomeForm(VersionForm):
    outcome = ProseField(
        label="How it changed the world",
        max_length=2000,
        required=False,
        help_text="It goes into the public chronicle, and holds for later quests. Blank means that nothing did.",
    )


class PosterForm(forms.Form):
    name = NameField(label="An NPC's name", max_length=80, required=False)
    story = ProseField(label="Wanted for", max_length=2000, rows=4)
    rupees = forms.IntegerField(label="Price in Rupees", min_value=1, max_value=1_000_000, initial=150)

    def __init__(self, data: Any, dm: User) -> None:
        super().__init__(data)
        self.fields["character"] = PickOne(
            Shelf("characters", dm),
            label="Player's character",
            required=False,
            empty_label="None",
            help_text="In place of an NPC. The price shows on their sheet.",
        )
        self.order_fields(["name", "character"])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["name"]) == bool(self.cleaned_data["character"]):
            but = ", but not both" if self.cleaned_data["name"] else ""
            raise forms.ValidationError(f"Name an NPC or choose a character{but}.")


class HuntForm(forms.Form):
    hunter = forms.ModelChoiceField(Character.objects.none(), empty_label=None)
    account = ProseField(label="How they did it", max_length=2000, help_text="Say where, and which DM saw it.")

    def __init__(self, data: Any, player: User) -> None:
        super().__init__(data)
        field: Any = self.fields["hunter"]
        with_purses = [game for game in GAMES if has_rupees(game)]
        field.queryset = self.hunters = player.characters.filter(game__in=with_purses, retired=False)
