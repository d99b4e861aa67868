"""These are the addresses of the board, of a quest's pages and of its table between battles."""

from django.urls import path

from quests.views import bench, board, party, posters, preparation, quest, sessions, table

_QUEST = "quests/<id:quest_id>"
_PREPARED = f"{_QUEST}/preparation/<id:prepared_id>"
_POSTER = "bounties/wanted/<id:poster_id>"

urlpatterns = [
    path("bounties/", board.show_board, name="board"),
    path("chronicle/", board.show_chronicle, name="chronicle"),
    path("calendar.ics", board.public_calendar, name="calendar"),
    path("calendars/<slug:token>.ics", board.own_calendar, name="own_calendar"),
    path("bounties/wanted/new/", posters.post_poster, name="post_poster"),
    path(f"{_POSTER}/picture/", posters.change_poster_look, name="change_poster_look"),
    path(f"{_POSTER}/", posters.show_poster, name="poster"),
    path(f"{_POSTER}/claim/", posters.claim_price, name="claim_price"),
    path(f"{_POSTER}/dismiss/", posters.dismiss_claim, name="dismiss_claim"),
    path(f"{_POSTER}/pay/", posters.pay_price, name="pay_price"),
    path(f"{_POSTER}/take-down/", posters.take_down, name="take_down"),
    path("bounties/new/", quest.post_quest, name="post_quest"),
    path("invitations/<slug:token>/", quest.show_invitation, name="invitation"),
    path(f"{_QUEST}/", quest.show_quest, name="quest"),
    path(f"{_QUEST}/edit/", quest.edit_quest, name="edit_quest"),
    path(f"{_QUEST}/invitation/", quest.renew_invitation, name="renew_invitation"),
    path(f"{_QUEST}/end/", quest.end_quest, name="end_quest"),
    path(f"{_QUEST}/outcome/", quest.edit_outcome, name="edit_outcome"),
    path(f"{_QUEST}/pass/", quest.pass_quest, name="pass_quest"),
    path(f"{_QUEST}/take-over/", quest.take_over, name="take_over"),
    path(f"{_QUEST}/join/", party.join_quest, name="join_quest"),
    path(f"{_QUEST}/withdraw/", party.withdraw, name="withdraw"),
    path(f"{_QUEST}/applications/", party.judge_application, name="judge_application"),
    path(f"{_QUEST}/leave/", party.leave_quest, name="leave_quest"),
    path(f"{_QUEST}/watch/", party.watch, name="watch"),
    path(f"{_QUEST}/sessions/", sessions.schedule_session, name="schedule_session"),
    path(f"{_QUEST}/sessions/cancel/", sessions.cancel_session, name="cancel_session"),
    path(f"{_QUEST}/sessions/reply/", sessions.reply, name="reply"),
    path(f"{_QUEST}/sessions/open/", sessions.open_session, name="open_session"),
    path(f"{_QUEST}/sessions/close/", sessions.close_session, name="close_session"),
    path(f"{_QUEST}/sessions/<id:number>/", sessions.show_transcript, name="transcript"),
    path(f"{_QUEST}/sessions/<id:number>.txt", sessions.download_transcript, name="download_transcript"),
    path(f"{_QUEST}/sessions/<id:number>/recap/", sessions.edit_recap, name="edit_recap"),
    path(f"{_QUEST}/preparation/", preparation.show_preparation, name="preparation"),
    path(f"{_QUEST}/preparation/new/<slug:kind>/", preparation.add_prepared, name="add_prepared"),
    path(f"{_QUEST}/preparation/order/", preparation.shift_prepared, name="shift_prepared"),
    path(f"{_PREPARED}/", preparation.edit_prepared, name="edit_prepared"),
    path(f"{_PREPARED}/delete/", preparation.delete_prepared, name="delete_prepared"),
    path(f"{_PREPARED}/picture/", preparation.show_picture, name="prepared_picture"),
    path(f"{_PREPARED}/bench/", bench.try_encounter, name="try_encounter"),
    path(f"{_PREPARED}/use/", table.use_prepared, name="use_prepared"),
    path(f"{_QUEST}/battles/", table.start_battle, name="start_battle"),
    path(f"{_QUEST}/tools/<slug:tool>/", table.use_tool, name="camp_tool"),
    path(f"{_QUEST}/rest/", table.call_rest, name="call_rest"),
    path(f"{_QUEST}/use/", table.use_something, name="use_something"),
    path(f"{_QUEST}/loot/take/", table.take_loot, name="take_loot"),
    path(f"{_QUEST}/loot/remove/", table.remove_loot, name="remove_loot"),
    path(f"{_QUEST}/ways/pick/", table.pick_way, name="pick_way"),
    path(f"{_QUEST}/ways/settle/", table.settle_ways, name="settle_ways"),
    path(f"{_QUEST}/scene/", table.turn_to, name="turn_to"),
    path(f"{_QUEST}/recruits/dismiss/", table.dismiss_recruit, name="dismiss_recruit"),
]
