"""These are the forms of a standing job: its notice, and the choice of a wanted poster's lair."""

from typing import Any, cast

from django import forms

from accounts.models import User
from adventures.models import Adventure
from compendium.pickers import LongSelect
from quests.jobs import lairs
from quests.jobs.publishing import NOTICE, notice_of
from quests.models import Difficulty, Job, Poster
from quests.own_copies import LONGEST_STORY, notice_from
from quests.per_game import GAME_QUESTS
from quests.purses import has_rupees
from rules.games import GAMES
from ui.art.catalogue import PLAIN_SCENERY
from ui.art.fields import DrawingField
from ui.fields import NameField, ProseField, Stepper
from ui.versions import VersionField, VersionForm, version_of

MAX_PARTY = 6  # companions fill the empty seats, and a game has only so many


class JobForm(forms.Form):
    title = NameField(max_length=120)
    story = ProseField(
        max_length=LONGEST_STORY, rows=6, help_text="Who needs help, and why. The board shows how it begins."
    )
    client = NameField(max_length=80, required=False)
    place = NameField(max_length=80, required=False)
    scenery = DrawingField("scenery", help_text="It is on the notice, and in each room that has none of its own.")
    difficulty = forms.ChoiceField(choices=Difficulty.choices, initial=Difficulty.FAIR)
    party_size = forms.IntegerField(
        min_value=1, max_value=MAX_PARTY, initial=4, widget=Stepper, help_text="Companions fill empty seats."
    )

    def __init__(self, data: Any, of: Adventure | Job) -> None:
        """Starts from a job's notice, or for a new job from its adventure's words."""
        self.currencies = GAME_QUESTS[of.game].job_reward_fields()
        if isinstance(of, Job):
            initial = {name: getattr(of, name) for name in NOTICE} | {"version": version_of(notice_of(of))}
            initial |= {name: of.reward.get(name, 0) for name in self.currencies}
        else:
            initial = notice_from(of)
        super().__init__(data, initial=initial | {"scenery": initial["scenery"] or PLAIN_SCENERY})
        self.fields["scenery"].required = False
        self.fields |= self.currencies
        if isinstance(of, Job):
            self.fields["version"] = VersionField()

    @property
    def reward_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.currencies]

    @property
    def notice(self) -> dict[str, Any]:
        """Returns what was typed, as columns of `Job`."""
        typed = self.cleaned_data
        reward = {name: typed[name] for name in self.currencies if typed[name]}
        return {name: typed[name] for name in NOTICE} | {"reward": reward}


class LairForm(VersionForm):
    adventure = forms.ModelChoiceField(
        Adventure.objects.none(),
        label="Their lair",
        required=False,
        empty_label="Choose an adventure",
        widget=LongSelect,
        help_text="One of your own adventures. It becomes a standing job, listed through this poster.",
    )

    def __init__(self, data: Any, dm: User, poster: Poster) -> None:
        now = lair.source_id if (lair := lairs.of(poster)) else None
        super().__init__(data, initial={"adventure": now, "version": lairs.version(poster)}, auto_id="lair-%s")
        field: Any = self.fields["adventure"]
        field.queryset = dm.adventures.in_the_library().filter(game__in=[*filter(has_rupees, GAMES)])
        self.adventures = list(field.queryset.order_by("folded_name").values_list("pk", "title"))
        field.widget.choices = [("", field.empty_label), *self.adventures]

    def clean_adventure(self) -> Adventure | None:
        if "remove" in self.data:
            return None
        if not (adventure := self.cleaned_data["adventure"]):
            raise forms.ValidationError("Choose one of your adventures.")
        return cast(Adventure, adventure)
