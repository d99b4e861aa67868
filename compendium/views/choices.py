"""What a picker's search box finds, drawn as that picker draws its choices."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.requests import asked_game, searched_words, user_of
from compendium.pickers import PICKABLE, FoesForm, PickOne, PickRadio, PickSeveral, Shelf

_FIELDS = {field.shape: field for field in (PickOne, PickRadio, PickSeveral)}


@never_cache
def find_choices(request: HttpRequest, shelf: str, shape: str) -> HttpResponse:
    if shelf not in PICKABLE or shape not in (*_FIELDS, "counted"):
        raise Http404
    found, form = Shelf(shelf, user_of(request), asked_game(request), searched_words(request)), FoesForm()
    if shape in _FIELDS:
        form.fields["found"] = _FIELDS[shape](found)
        return render(request, "crispy/field.html", {"field": form["found"]})
    if not shelf.endswith("enemies"):
        raise Http404
    form.offer_foes(found, most=99)
    return render(request, "compendium/foes.html", {"form": form})
