from django.urls import path

from combat import views

urlpatterns = [
    path("tables/<int:table_id>/battles/<int:battle_id>/play/", views.play, name="play"),
    path("tables/<int:table_id>/battles/<int:battle_id>/close/", views.close, name="close_battle"),
    path(
        "tables/<int:table_id>/battles/<int:battle_id>/fighters/<slug:fighter_id>/",
        views.show_fighter,
        name="fighter",
    ),
]
