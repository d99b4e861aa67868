from django.urls import path

from characters.views import approvals, builder, sheet

urlpatterns = [
    path("characters/", builder.list_characters, name="characters"),
    path("characters/new/", builder.create_character, name="create_character"),
    path("characters/ready-made/", builder.adopt_hero, name="adopt_hero"),
    path("characters/<id:character_id>/", sheet.show_sheet, name="sheet"),
    path("characters/<id:character_id>/edit/", builder.edit_character, name="edit_character"),
    path("characters/<id:character_id>/gear/", sheet.change_gear, name="change_gear"),
    path("characters/<id:character_id>/shop/", sheet.show_shop, name="shop"),
    path("characters/<id:character_id>/buy/", sheet.buy, name="buy"),
    path("characters/<id:character_id>/award/", sheet.award, name="award"),
    path("characters/<id:character_id>/bless/", sheet.bless, name="bless"),
    path("characters/<id:character_id>/personal-item/", approvals.propose_item, name="workshop"),
    path("approvals/", approvals.list_approvals, name="approvals"),
    path("approvals/<id:version_id>/", approvals.review, name="review"),
]
