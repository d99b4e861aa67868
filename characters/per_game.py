"""This module defines what each game supplies for sheets, the builder and the approval desk.

Only `GameCharacters.sheet` has to be written. Every other part has a default that suits a plain game.

A game shows its own numbers by extending these templates as `KEY/characters/NAME.html`: `sheet`, `ledger`, `tile`
(in a list), `beside` (next to a request at the desk), `ready_made` and `workshop`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import User
from compendium.models import Entry
from rules.game import Json
from rules.sums import Budget

if TYPE_CHECKING:  # the models ask their game's part, so they import this module
    from characters.models import Character, Currency, Possession, Proposal, Version


class GameApprovals:
    """Defines what a game's players ask a DM for, and what an answer does. A game with none leaves it be.

    One that has some writes `approve` and `workshop`. Whatever changes a sheet is given it locked, and
    returns what followed, in sentences.
    """

    names: Sequence[str] = ()  # what can be asked for, in the plural, for the desk to say when it is empty
    secret_kinds: Sequence[str] = ()  # of proposal: kept from a DM who plays on the same quest
    numbered_kinds: Sequence[str] = ()  # of proposal: from the second on, the slot is part of the name
    approves_from_the_list = False  # whether the desk has an Approve button beside each request

    def approve(self, character: Character, version: Version) -> list[str]:
        """Puts in play what the player asked for."""
        raise NotImplementedError

    def workshop(self, request: HttpRequest, proposal: Proposal) -> HttpResponse:
        """Serves the player's page for one request, usually through `characters.approvals.workshop`."""
        raise NotImplementedError

    def slots(self, character: Character) -> list[Proposal]:
        """Returns every proposal that the character may have, saved or not."""
        return list(character.proposals.select_related("entry"))

    def fits(self, proposal: Proposal, thing: Any) -> bool:
        """Says whether the thing can be a version of the proposal."""
        return bool(thing.kind == proposal.kind)

    def waiting_possession(self, character: Character, proposal: Proposal) -> Possession | None:
        """Returns what the proposal is about, in a game that puts it on the sheet before it is approved."""
        return None

    def as_it_stands(self, version: Version) -> Any:
        """Returns the version's content with any change that it has had since it was approved."""
        return version.content

    def decline(self, character: Character, version: Version) -> list[str]:
        """Acts on a DM's refusal of the version, and returns what followed."""
        return []

    def can_be_amended(self, character: Character, proposal: Proposal) -> bool:
        """Says whether a DM may offer a wording of their own."""
        return True

    def editor_options(self, proposal: Proposal) -> dict[str, Any]:
        """Returns the keyword arguments of the editor in which a version is written."""
        return {}

    def checked_offer(self, dm: User, character: Character, answering: Version, thing: Any) -> Any:
        """Returns a DM's wording as it is to be stored, or raises `Refusal`."""
        return thing

    def accept_offer(self, character: Character, version: Version) -> list[str]:
        """Puts in play a DM's wording that the player has accepted."""
        return self.approve(character, version)

    def turn_down_offer(self, character: Character, version: Version) -> list[str]:
        """Acts on the player's refusal of a DM's wording, and returns what followed."""
        return []


@dataclass(frozen=True)
class TypedWords:
    """Names a field of a battle's command that a player types.

    An account's zip holds it, and deletion erases it.
    """

    in_command: str
    in_events: str  # the field that repeats it
    is_carried_on: bool = False  # later steps and states repeat it too


class GameCharacters(ABC):
    """Defines what a game supplies for its characters. A game subclasses it, and `character.part` finds it."""

    # Sheets.

    currencies: Sequence[Currency] = ()  # the balances that a DM can award

    @abstractmethod
    def sheet(self, character: Character, possessions: Iterable[Possession]) -> Any:
        """Returns the sheet that the character would fight with if it had these, in the game's own type.

        The sheet's `look` is `character.own_look`.
        """

    def trial_sheet(self, character: Character, possessions: Iterable[Possession]) -> Any:
        """Returns the sheet for a practice or the bench, where nothing is at stake."""
        return self.sheet(character, possessions)

    def budget(self, character: Character) -> Budget | None:
        """Returns its points and what it has spent them on, in a game that has points."""
        return None

    def calling(self, character: Character) -> str:
        """Returns a word or two to go under its name."""
        return character.get_game_display()

    def why_not_set_out(self, character: Character) -> str | None:
        """Says why the character cannot begin a quest."""
        return None

    def warning(self, character: Character) -> str | None:
        """Says what the character's party should know, although it may set out."""
        return None

    def pin_condition(self, character: Character) -> None:  # noqa: B027
        """Saves whatever must not move when a sheet changes during a quest. It is called before the change."""

    def why_not_take_back(self, character: Character, currency: Currency) -> str | None:
        """Says why the character cannot do without what a DM has just taken from this balance."""
        if character.points_left < 0:
            return f"{character} has already spent those {currency.label}."
        return None

    # Possessions.

    def is_learnt(self, entry: Entry) -> bool:
        """Says whether the entry is learnt and not carried, so that nobody has it twice."""
        return False

    def is_of_the_build(self, possession: Possession) -> bool:
        """Says whether points were spent on the possession, so that it comes and goes only in the builder."""
        return False

    def why_not_drop(self, possession: Possession) -> str | None:
        """Says why the game's own rules forbid dropping the possession."""
        return None

    def change_gear(self, request: HttpRequest, character: Character) -> HttpResponse:
        """Answers its owner's press of any button but Drop in the sheet's form of belongings."""
        raise Http404

    # Making a character.

    tagline = ""  # beside its ready-made heroes
    has_races = False  # a race gives a character its figure; without races, the player picks one
    more_ways_to_make: Mapping[str, str] = {}  # buttons on the list of characters: each URL's name, and its words
    # The page that makes a character, or rebuilds the one given. Without one, it has a name and a description.
    builder: Callable[[HttpRequest, Character | None], HttpResponse] | None = None

    def adopt(self, owner: User, hero: Entry) -> Character:
        """Makes a character of a ready-made hero. The owner has room for it, and its name is free."""
        return owner.characters.create(game=hero.game, name=hero.name, build_data=hero.data)

    def retired_from(self, hero: Entry) -> list[Entry]:
        """Returns what a ready-made hero comes without, because a DM has retired it."""
        return []

    # Pages.

    approvals = GameApprovals()

    def sheet_context(self, character: Character, reader: User) -> dict[str, object]:
        """Returns what its `characters/sheet.html` needs besides the usual."""
        return {}

    def imported_ledger(self, character: Character) -> Sequence[object]:
        """Returns the lines that came with an import. Each has `at`, `why`, `amount`, `currency` and `by`."""
        return ()

    # An account's zip, and its deletion.

    typed_in_battles: Sequence[TypedWords] = ()

    def for_its_player(self, character: Character, row: Json) -> Json:
        """Returns the character's row of `account.json`, without whatever only a DM may read."""
        return row

    def as_file(self, character: Character, portrait: bytes) -> str | None:
        """Returns the JSON that another site could import the character from."""
        return None


GAME_CHARACTERS: dict[str, GameCharacters] = {}  # by the game's key; see `games.package`
