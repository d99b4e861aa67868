"""These views show a seat's journal and its own notes, as a page and over the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.requests import first_error, posted, whole_number
from accounts.submissions import attempt
from quests.exploring import journal
from quests.models import Quest
from quests.views.access import seated
from rules.refusal import Refusal
from tables.models import Seat
from tables.responses import answer
from ui.fields import ProseField
from ui.versions import VersionForm, version_of


class NotesForm(VersionForm):
    text = ProseField(
        label="Your own notes",
        max_length=journal.LONGEST_NOTES,
        rows=6,
        required=False,
        help_text="Only you see these.",
    )


def _form(request: HttpRequest, quest: Quest, seat: Seat) -> NotesForm:
    notes = journal.notes_of(quest, seat.user)
    return NotesForm(posted(request), initial={"text": notes, "version": version_of(notes)}, auto_id="notes-%s")


@never_cache
def show_journal(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    form = _form(request, quest, seat)
    if form.is_valid():
        with attempt(request, form) as done:
            journal.save_notes(quest, seat.user, **form.cleaned_data)
            return done(request.path, "Your notes are saved.")
    read = journal.read(seat, whole_number(request.GET.get("before", "")))
    return render(request, "quests/journal.html", {"quest": quest, "form": form, "journal": read})


@never_cache
def show_journal_at_table(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    form = _form(request, quest, seat)
    if not form.is_bound:
        return render(
            request, "quests/journal_at_table.html", {"quest": quest, "form": form, "journal": journal.read(seat)}
        )

    def save() -> None:
        if not form.is_valid():
            raise Refusal(first_error(form))
        journal.save_notes(quest, seat.user, **form.cleaned_data)

    return answer(request, seat, save)
