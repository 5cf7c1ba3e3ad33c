from django.urls import include, path

from games.views.game import company, courtesy, deal, moves, page, planning, replay, rewinding, seats, sheet
from games.views.new_solo import new_solo

urlpatterns = [
    path("games/solo/", new_solo, name="new_solo"),
    path("games/<int:game_id>/", page.show, name="game"),
    path("games/<int:game_id>/stamp/", page.stamp, name="game_stamp"),
    path("games/<int:game_id>/move/", moves.move, name="game_move"),
    path("games/<int:game_id>/preview/", moves.preview, name="game_preview"),
    path("games/<int:game_id>/sheet/", sheet.sheet, name="game_sheet"),
    path("play/<str:key>/sheet/", sheet.sheet_by_link, name="play_sheet"),
    path("games/<int:game_id>/plan/", planning.plan, name="game_plan"),
    path("games/<int:game_id>/plan/preview/", planning.preview, name="game_plan_preview"),
    path("games/<int:game_id>/plan/drop/", planning.drop, name="game_drop_plan"),
    path("games/<int:game_id>/accept/", seats.accept, name="game_accept"),
    path("games/<int:game_id>/decline/", seats.decline, name="game_decline"),
    path("games/<int:game_id>/cancel/", seats.cancel, name="game_cancel"),
    path("games/<int:game_id>/ready/", seats.say_ready, name="game_ready"),
    path("games/<int:game_id>/resign/", seats.resign, name="game_resign"),
    path("games/<int:game_id>/seats/<int:seat>/mute/", company.mute, name="game_mute"),
    path("games/<int:game_id>/seats/<int:seat>/unmute/", company.unmute, name="game_unmute"),
    path("games/<int:game_id>/seats/<int:seat>/report/", company.report, name="game_report"),
    path("games/<int:game_id>/note/", company.note, name="game_note"),
    path("games/next/", company.next_game, name="next_game"),
    path("games/<int:game_id>/give-time/", courtesy.give_time, name="game_give_time"),
    path("games/<int:game_id>/forgive/", courtesy.forgive, name="game_forgive"),
    path("games/<int:game_id>/void/", rewinding.offer_void, name="game_void"),
    path("games/<int:game_id>/say/", company.say, name="game_say"),
    path("games/<int:game_id>/rematch/", company.rematch, name="game_rematch"),
    path("games/<int:game_id>/moves/<int:number>/", replay.after_move, name="game_replay"),
    path("games/<int:game_id>/deal/", deal.check, name="game_deal"),
    path("games/<int:game_id>/record.json", replay.record, name="game_record"),
    path("", include("games.views.study.urls")),
]
