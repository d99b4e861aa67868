from django.urls import path

from characters.views import builder, desk, sheet, workshop
from compendium.views import choices, entries
from games.zurpg.characters import gear_views, shop_views
from games.zurpg.imports import claim_views, views

_ONE = "characters/<id:character_id>"

urlpatterns = [
    path("characters/", builder.list_characters, name="characters"),
    path("characters/new/", builder.create_character, name="create_character"),
    path("characters/ready-made/", builder.adopt_hero, name="adopt_hero"),
    path("characters/import/", views.import_character, name="import_character"),
    path(f"{_ONE}/", sheet.show_sheet, name="sheet"),
    path(f"{_ONE}/edit/", builder.edit_character, name="edit_character"),
    path(f"{_ONE}/retire/", builder.retire, name="retire"),
    path(f"{_ONE}/portrait/", sheet.change_portrait, name="change_portrait"),
    path(f"{_ONE}/portrait.webp", sheet.show_portrait, name="portrait"),
    path(f"{_ONE}/ledger/", sheet.show_ledger, name="ledger"),
    path(f"{_ONE}/award/", sheet.award, name="award"),
    path(f"{_ONE}/bless/", sheet.bless, name="bless"),
    path(f"{_ONE}/grant/", sheet.grant, name="grant"),
    path(f"{_ONE}/take-away/", sheet.take_away, name="take_away"),
    path(f"{_ONE}/delete/", sheet.delete_character, name="delete_character"),
    path(f"{_ONE}/give/", sheet.give, name="give"),
    path(f"{_ONE}/gear/", gear_views.change_gear, name="change_gear"),
    path(f"{_ONE}/shop/", shop_views.show_shop, name="shop"),
    path(f"{_ONE}/buy/", shop_views.buy, name="buy"),
    path(f"{_ONE}/export/", views.export_character, name="export"),
    path(f"{_ONE}/export.<slug:form>", views.export_character, name="download"),
    path(f"{_ONE}/workshop/<slug:kind>/<id:slot>/", workshop.show_workshop, name="workshop"),
    path(f"{_ONE}/workshop/<slug:kind>/<id:slot>/design/", workshop.design, name="design"),
    path("approvals/", desk.list_approvals, name="approvals"),
    path("approvals/<id:version_id>/", desk.review, name="review"),
    path("approvals/<id:version_id>/amend/", desk.amend, name="amend"),
    path("approvals/imports/<id:claim_id>/", claim_views.review_claim, name="review_claim"),
    path("compendium/", entries.show_compendium, name="compendium"),
    path("choices/<slug:shelf>/<slug:shape>/", choices.find_choices, name="choices"),
    path("compendium/import/", views.import_enemy, name="import_enemy"),
    path("compendium/new/<slug:shape>/", entries.write_entry, name="write_entry"),
    path("compendium/<id:entry_id>/", entries.show_entry, name="entry"),
    path("compendium/<id:entry_id>/picture/", entries.show_picture, name="entry_picture"),
    path("compendium/<id:entry_id>/edit/", entries.edit_entry, name="edit_entry"),
    path("compendium/<id:entry_id>/standing/", entries.set_standing, name="set_standing"),
]
