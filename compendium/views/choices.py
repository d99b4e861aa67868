"""This view returns what a picker's search box finds, drawn as that picker draws its choices."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.requests import asked_game, searched_words, user_of
from compendium.pickers import FoesForm, PickOne, PickRadio, PickSeveral, Shelf, pickable_in

_FIELDS = {field.shape: field for field in (PickOne, PickRadio, PickSeveral)}


@never_cache
def find_choices(request: HttpRequest, shelf: str, shape: str) -> HttpResponse:
    game = asked_game(request)
    if shelf not in pickable_in(game) or shape not in (*_FIELDS, "counted"):
        raise Http404
    found, form = Shelf(shelf, user_of(request), game, searched_words(request)), FoesForm()
    if shape in _FIELDS:
        form.fields["found"] = _FIELDS[shape](found)
        return render(request, "crispy/field.html", {"field": form["found"]})
    if not shelf.endswith("enemies"):
        raise Http404
    form.offer_foes(found, most=99)
    return render(request, "compendium/foes.html", {"form": form})
