"""Who may use each route, where the thing that it names is the owner's. A new route needs a line here."""

from tests.access.world import OPPONENT, OWNER, ROLES, VISITOR

ANYONE = frozenset(ROLES)
LOGGED_IN = ANYONE - {VISITOR}
PLAYERS = frozenset({OWNER, OPPONENT})
NOBODY = frozenset()

_GROUPS = [
    (
        ANYONE,
        """healthz language numbers home rules archive archive_download player imported_game imported_move
        imported_record game game_stamp game_replay game_deal clubs club club_leaderboard
        tournament tournament_round crosstable tiebreak tournament_log print_tournament tournament_csv tournament_trf
        imprint privacy terms robots projector print_slips print_score_sheets club_this_year club_year single_games
        events players ranking learn learn_preview api:openapi-json api:openapi-view
        account_login account_logout account_signup account_inactive account_email_verification_sent
        account_reset_password account_reset_password_done account_reset_password_from_key
        account_reset_password_from_key_done account_request_login_code account_confirm_email""",
    ),
    (
        LOGGED_IN,
        """new_game next_game import_game settings mail_settings subscribe resume_mail change_calendar make_token
        switch_turn_links export_data delete_account vacation end_vacation new_club join_club leave_club
        new_solo share_mailbox enter_tournament withdraw_from_tournament ask_for_bye take_back_bye
        account_email account_change_password account_set_password account_reauthenticate
        account_request_reauthentication_code account_confirm_reauthentication_code
        api:challenge api:my_games api:show_game api:found_club api:show_tournament api:report
        api:enter api:withdraw api:ask_for_bye""",
    ),
    (
        PLAYERS,
        """game_move game_preview game_accept game_decline game_ready game_resign game_mute game_unmute game_report
        game_plan game_plan_preview game_drop_plan game_note game_give_time game_forgive game_void game_say game_rematch
        api:accept api:decline api:resign api:give_time api:forgive api:legal_moves api:play_move""",
    ),
    (
        {OWNER},
        """game_cancel api:cancel delete_import revoke_token
        organise_club invite_to_club change_club club_member import_roster confirm_roster roster_progress
        new_tournament organise correct_result api:open_tournament api:start api:correct api:extend
        desk pair_round unpair_round end_before_round type_totals api:enter_totals change_terms table_notes
        new_single_game single_game remove_single_game single_game_notes describe_club write_to_members export_members
        offline_members offline_member merge_member answer_merge tournament_friends api:add_member""",
    ),
    (LOGGED_IN, "request_to_join"),
    ({OWNER}, "answer_join_request"),
    (ANYONE, "league league_season league_log league_csv"),
    (LOGGED_IN, "join_league leave_league api:show_league api:join_league api:leave_league"),
    ({OWNER}, "new_league organise_league api:open_league api:start_league api:move_in_league"),
    ({OWNER}, "new_match api:challenge_club match_line_up call_match_off api:name_line_up api:call_match_off"),
    ({OWNER}, "match_propose answer_proposal"),
    (ANYONE, "explore explore_preview"),
    (LOGGED_IN, "puzzles"),
    ({OWNER}, "puzzle puzzle_preview"),
    (ANYONE, "match"),
    (ANYONE, "archive_names"),
    (LOGGED_IN, "api:show_match"),
    # Until the game is revealed.
    (NOBODY, "tournament_position"),
    (NOBODY, "game_record api:record"),
    # Without the key from a mail, or the provider's secret.
    (NOBODY, "invitation club_invitation calendar unsubscribe account_confirm_login_code api:api-root"),
    (NOBODY, "login_link play play_preview play_done sharing_invitation choose_player play_sheet claim_account"),
    # For the friend who types in a player's moves.
    (NOBODY, "game_sheet"),
    (NOBODY, "take_mail take_bounce"),
    # From another machine.
    (NOBODY, "mailbox mailbox_mail mailbox_html mailbox_wait mailbox_answer"),
    # For staff.
    (NOBODY, "edit_imprint edit_privacy edit_terms"),
    (NOBODY, "admin status metrics"),
]
MAY = {name: frozenset(roles) for roles, names in _GROUPS for name in names.split()}

MAY_SEE_GAME = {"running": ANYONE, "invitation": ANYONE, "private": PLAYERS, "sealed": PLAYERS}
