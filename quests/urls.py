from django.urls import path

from quests.views import board, table

urlpatterns = [
    path("bounties/", board.show_board, name="board"),
    path("bounties/new/", board.post_quest, name="post_quest"),
    path("quests/<id:quest_id>/", board.show_quest, name="quest"),
    path("quests/<id:quest_id>/edit/", board.edit_quest, name="edit_quest"),
    path("quests/<id:quest_id>/end/", board.end_quest, name="end_quest"),
    path("quests/<id:quest_id>/join/", board.join_quest, name="join_quest"),
    path("quests/<id:quest_id>/leave/", board.leave_quest, name="leave_quest"),
    path("quests/<id:quest_id>/let-back/", board.let_back, name="let_back"),
    path("quests/<id:quest_id>/take-over/", board.take_over, name="take_over"),
    path("quests/<id:quest_id>/sessions/", board.schedule_session, name="schedule_session"),
    path("quests/<id:quest_id>/sessions/cancel/", board.cancel_session, name="cancel_session"),
    path("quests/<id:quest_id>/sessions/open/", table.open_session, name="open_session"),
    path("quests/<id:quest_id>/sessions/close/", table.close_session, name="close_session"),
    path("quests/<id:quest_id>/rest/", table.call_rest, name="call_rest"),
    path("quests/<id:quest_id>/battles/", table.start_battle, name="start_battle"),
]
