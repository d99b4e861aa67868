"""These are the addresses of what a character of any game has. A game adds its own in `games/KEY/urls.py`."""

from django.urls import path

from characters.approvals import desk, workshop
from characters.views import appearance, builder, sheet

_ONE = "characters/<id:character_id>"

urlpatterns = [
    path("characters/", builder.list_characters, name="characters"),
    path("characters/new/", builder.create_character, name="create_character"),
    path("characters/ready-made/", builder.adopt_hero, name="adopt_hero"),
    path(f"{_ONE}/", sheet.show_sheet, name="sheet"),
    path(f"{_ONE}/edit/", builder.edit_character, name="edit_character"),
    path(f"{_ONE}/retire/", builder.retire, name="retire"),
    path(f"{_ONE}/appearance/", appearance.change_appearance, name="change_appearance"),
    path(f"{_ONE}/portrait/", appearance.change_portrait, name="change_portrait"),
    path(f"{_ONE}/portrait.webp", appearance.show_portrait, name="portrait"),
    path(f"{_ONE}/ledger/", sheet.show_ledger, name="ledger"),
    path(f"{_ONE}/award/", sheet.award, name="award"),
    path(f"{_ONE}/grant/", sheet.grant, name="grant"),
    path(f"{_ONE}/take-away/", sheet.take_away, name="take_away"),
    path(f"{_ONE}/delete/", sheet.delete_character, name="delete_character"),
    path(f"{_ONE}/gear/", sheet.change_gear, name="change_gear"),
    path(f"{_ONE}/workshop/<slug:kind>/<id:slot>/", workshop.show_workshop, name="workshop"),
    path("approvals/", desk.list_approvals, name="approvals"),
    path("approvals/<id:version_id>/", desk.review, name="review"),
    path("approvals/<id:version_id>/amend/", desk.amend, name="amend"),
]
