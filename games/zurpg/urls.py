"""Lists the addresses that only ZURPG has."""

from django.urls import path

from games.zurpg.battles.lesson import begin_lesson
from games.zurpg.characters import sheet_views, shop_views, workshop
from games.zurpg.imports import claim_views
from games.zurpg.imports import views as import_views

_CHARACTER = "characters/<id:character_id>"

urlpatterns = [
    path("characters/import/", import_views.import_character, name="import_character"),
    path(f"{_CHARACTER}/bless/", sheet_views.bless, name="bless"),
    path(f"{_CHARACTER}/give/", sheet_views.give, name="give"),
    path(f"{_CHARACTER}/shop/", shop_views.show_shop, name="shop"),
    path(f"{_CHARACTER}/buy/", shop_views.buy, name="buy"),
    path(f"{_CHARACTER}/export/", import_views.export_character, name="export"),
    path(f"{_CHARACTER}/export.<slug:form>", import_views.export_character, name="download"),
    path(f"{_CHARACTER}/workshop/<slug:kind>/<id:slot>/design/", workshop.design, name="design"),
    path("approvals/imports/<id:claim_id>/", claim_views.review_claim, name="review_claim"),
    path("compendium/import/", import_views.import_enemy, name="import_enemy"),
    path("practice/lesson/", begin_lesson, name="lesson"),
]
