"""These are the addresses of the compendium, the pickers' search and the rules."""

from django.urls import path

from compendium.views import choices, entries, guide, writing

urlpatterns = [
    path("rules/", guide.show_rules, name="rules"),
    path("choices/<slug:shelf>/<slug:shape>/", choices.find_choices, name="choices"),
    path("compendium/", entries.show_compendium, name="compendium"),
    path("compendium/new/<slug:shape>/", writing.write_entry, name="write_entry"),
    path("compendium/<id:entry_id>/", entries.show_entry, name="entry"),
    path("compendium/<id:entry_id>/picture/", entries.show_picture, name="entry_picture"),
    path("compendium/<id:entry_id>/edit/", writing.edit_entry, name="edit_entry"),
    path("compendium/<id:entry_id>/standing/", writing.set_standing, name="set_standing"),
]
