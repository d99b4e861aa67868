"""These are the addresses of battles, practice, the desk's bench and replays."""

from django.urls import path

from combat import views
from combat.bench import desk
from combat.practice import views as practice

_BATTLE = "tables/<id:table_id>/battles/<id:battle_id>"

urlpatterns = [
    path(f"{_BATTLE}/play/", views.play, name="play"),
    path(f"{_BATTLE}/tick/", views.tick, name="tick"),
    path(f"{_BATTLE}/take-back/", views.take_back, name="take_back"),
    path(f"{_BATTLE}/reclaim/", views.reclaim, name="reclaim"),
    path(f"{_BATTLE}/pause/", views.pause, name="pause"),
    path(f"{_BATTLE}/rewind/", views.rewind, name="rewind"),
    path(f"{_BATTLE}/close/", views.close, name="close_battle"),
    path(f"{_BATTLE}/share/", views.set_share, name="set_share"),
    path(f"{_BATTLE}/fighters/<slug:fighter_id>/", views.show_fighter, name="fighter"),
    path(f"{_BATTLE}/tools/<slug:name>/", views.use_tool, name="tool"),
    path(f"{_BATTLE}/autopilot/", views.autopilot, name="autopilot"),
    path(f"{_BATTLE}/cancel-orders/", views.cancel_orders, name="cancel_orders"),
    path(f"{_BATTLE}/ahead/", views.show_ahead, name="ahead"),
    path("practice/", practice.show_arena, name="arena"),
    path("practice/<id:practice_id>/", practice.answer_challenge, name="challenge"),
    path("practice/<id:practice_id>/start/", practice.start_practice, name="start_practice"),
    path("practice/<id:practice_id>/invite/", practice.invite, name="invite_to_practice"),
    path("approvals/<id:version_id>/bench/", desk.try_version, name="try_version"),
    path("replays/<slug:token>/", views.replay, name="replay"),
]
