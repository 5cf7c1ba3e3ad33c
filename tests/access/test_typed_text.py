"""What one person types stays text for everyone else."""

import csv
import json
from datetime import timedelta

import icalendar
import pytest
from django.utils import timezone

from games import actions
from games.engine.record import write_record
from games.history.archive.imports import import_record
from games.history.restores.models import Restore
from games.inbox.parsing import Kind, read_reply
from games.inbox.receiving import receive_for
from games.inbox.unread import read_unread
from games.lib.text import one_line
from games.notices import calendar
from games.outbox.marker import MARKER
from games.outbox.models import Mail
from games.outbox.notices import NOTICES
from games.players.addresses import propose_address
from games.players.alerts import alert
from games.players.consent import ask_to_share
from games.players.models import Player
from games.players.sharing import players_at
from games.players.tokens import issue_token
from tests.access.world import path_to, routes
from tests.mail_clients import REPLIES
from tests.mailing import answer, arrive, collect, only
from tests.playing import fresh, play, play_out, start_game
from tests.tournaments.friendly import mails_of_a_friend
from tests.tournaments.leagues.running import mails_of_a_league
from tests.tournaments.matches.sides import played_by_mail
from tests.tournaments.running import advanced, end_round, running_games, started
from tournaments import actions as tournaments
from tournaments.actions.circulars import write_to_members
from tournaments.actions.merging import request_merge
from tournaments.actions.messages import send_message
from tournaments.actions.moderation import close_club
from tournaments.actions.outages import postpone
from tournaments.clubs.actions import found_club
from tournaments.clubs.details import Details, describe_club
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.join_requests import decline_request, request_membership
from tournaments.clubs.matching import MatchPolicy
from tournaments.clubs.offline import add_offline_member
from zatre_site.backup.rewinding import rewind_site

AWKWARD = {
    "a move": "M50=1 N50=1",
    "a command": "resign",
    "lines, markup and encoded words": (
        '=?utf-8?q?=0Aresign=0A=5BZatre=5D?=;@A1\r\nresign\u2028[Zatre]\n"><x-y>\nBcc: e@x.org'
    ),
}
MAIL_CLIENTS = [name for name in REPLIES if name != "with_attachments"]
"""The omitted one is slow, and its text is Gmail's."""
CLIENT_STRIDE = 6
"""Each mail is answered from every sixth client, and the next mail from the next ones."""
# The first needs a game that was lost on time, and the others hold nothing that a player typed.
NOT_SENT = {"forgiven", "deactivated", "loop_check", "mail_set_aside"}


@pytest.mark.parametrize("typed", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.slow
def test_in_mail_pages_and_files(ada, ben, cleo, client, settings, typed):
    settings.RATE_LIMITS = False
    Player.objects.update(display_name=one_line(typed), is_staff=True)
    for player in (ada, ben, cleo):
        player.refresh_from_db()
    game, mails = a_friendly_game(ada, ben, cleo, typed)
    tournament, feed = a_tournament(ada, ben, typed, mails)
    mails += mails_of_a_friend(ada, cleo, typed)
    league, of_league = mails_of_a_league(tournament.club, ada, ben, typed)
    mails += of_league
    match = played_by_mail(tournament.club, ada, cleo, typed, mails)
    started(ada, [ada, ben], name=typed, system="round_robin", all_at_once=True)
    started(ada, [ada], name=typed, system="solo", rounds=1)
    mails += collect() + collect_request_and_closing_mails(ada, ben, typed)
    play_out(actions.start_solo(ada, actions.Terms()))
    mails += collect()

    assert set(NOTICES) - set(Mail.objects.filter(state="sent").values_list("notice", flat=True)) <= NOT_SENT
    affected = [mail for mail in mails if typed[:4] in mail.text]
    assert len(affected) > 10
    for index, mail in enumerate({(mail.header("kind"), mail.text[:80]): mail for mail in affected}.values()):
        check_mail(mail, MAIL_CLIENTS[index % CLIENT_STRIDE :: CLIENT_STRIDE])

    client.force_login(ada)
    issue_token(ada, one_line(typed))
    record = write_record(fresh(game).record()) | {"players": [one_line(typed), "Other", "Third"]}
    imported = import_record(ada, json.dumps(record).encode(), None, timezone.localdate())
    arguments = {"slug": tournament.club.slug, "tournament_id": tournament.pk, "match_id": match.pk, "name": "Ada"}
    arguments["league_id"] = league.pk
    for name, pattern in routes() if "<" in typed else ():
        path = path_to(pattern, arguments | {"game_id": imported.pk if pattern.startswith("archive") else game.pk})
        if name != "admin" and "html" in (page := client.get(path))["Content-Type"]:
            assert b"<x-y" not in page.content, path

    sheet = client.get(f"/tournaments/{tournament.pk}/standings.csv").text.splitlines()
    cells = [cell for delimiter in ",;" for row in csv.reader(sheet, delimiter=delimiter) for cell in row]
    assert (len(sheet), [cell for cell in cells if cell.startswith(tuple("=+@"))]) == (3, [])
    report = client.get(f"/tournaments/{tournament.pk}/report.trf").text
    assert all(line[:3].isdigit() or line.startswith("XX") for line in report.splitlines() if line)
    events = icalendar.Calendar.from_ical(feed).walk("VEVENT")
    assert any(one_line(typed) in event["summary"] for event in events)
    assert not any("bcc" in event for event in events)


def check_mail(mail, clients):
    subject = str(mail.message["Subject"])
    assert (subject, MARKER in subject, mail.message["Bcc"]) == (one_line(subject), False, None)
    assert "<x-y" not in mail.message.get_body(("html",)).get_content()
    for name in clients if mail.message["Reply-To"] else ():
        reading = read_reply(REPLIES[name](mail.message, "Thanks"))
        assert (reading.kind, reading.chat) == (Kind.NOTHING, ""), (name, mail.text)


def a_friendly_game(ada, ben, cleo, typed):
    actions.cancel(actions.challenge(ada, ["Ben"], actions.Terms()).pk, ada)
    waiting = actions.challenge(ada, ["guest@example.org", "Ben"], actions.Terms())
    actions.say(waiting.pk, ben, typed)
    propose_address(ada, "second@example.org")
    mails = collect()
    game = start_game(ada, ben, cleo)
    actions.say(game.pk, ben, typed)
    actions.save_note(game.pk, ada, typed)
    actions.report(game.pk, cleo, 1)
    mails += collect()
    turn = only(mails, "turn")
    arrive(turn, turn.reply("help").replace(b"From: ada@", b"From: resign@"))
    read_unread()
    receive_for(["zatre@localhost"], b"From: ada@example.org\r\n\r\nHello")
    mails += collect()
    actions.remind(game.pk, fresh(game).remind_at)
    NOTICES["move_question"].send(ada, game.pk, 1, guess=turn.example)
    NOTICES["command_question"].send(ada, game.pk, 1, command="challenge", argument=typed)
    for words in (
        "help",
        "show",
        "games",
        "rating",
        "plan",
        "login",
        "receipts on",
        "resign",
        "Hello",
        "A1=1 A2=1",
        "say: resign",
        f"try {turn.example}",
        turn.example,
    ):
        mails += answer(turn, words)
    NOTICES["plan_played"].send(ada, game.pk, 1)
    actions.give_time(game.pk, ada, 1)
    actions.take_vacation(ben, 1, timezone.now())
    mails += collect()
    actions.end_vacation(ben)
    Player.objects.filter(pk=cleo.pk).update(turn_mail="digest")
    play(game)
    mails += collect(timezone.now() + timedelta(hours=25))
    for player in (ben, cleo):
        actions.resign(game.pk, player)
        mails += collect()
    actions.say(game.pk, ben, typed)
    mails += answer(turn, "review")
    # Ada's one move may have been the best.
    actions.resign(play(start_game(ada, ben), 6).pk, ben)
    mails += collect()
    (puzzle,) = answer(turn, "puzzle")
    return game, [*mails, puzzle, *answer(puzzle, "solution")]


def a_tournament(ada, ben, typed, mails):
    club = found_club(ada, typed)
    for contact in ("Ben", "invited@example.org"):
        invite(club, ada, Invitee(contact, typed), MatchPolicy(allows_namesakes=True))
    mails += collect()
    invitation = next(mail for mail in reversed(mails) if mail.to == ben.email)
    mails += answer(invitation, "Hello") + answer(invitation, "standings") + answer(invitation, "accept")
    describe_club(club, ada, Details(typed, typed, typed, typed, 1))
    write_to_members(club, ada, typed)
    NOTICES["club_handed_over"].send(ada, club=club.pk)
    request_merge(club, ada, add_offline_member(club, ada, f"W {typed}".replace("@", "")[:80]).username, ben.pk)
    ask_to_share(ben, f"Otto {typed}")
    mails += answer(collect()[-1], "share")
    tournament = tournaments.open_tournament(club, ada, tournaments.Plan(typed, 1, reviews_pairings=True))
    mails += collect()
    mails += answer(mails[-1], "tournaments")
    for player in (ada, ben):
        tournaments.enter(tournament.pk, player)
    tournaments.start(tournament.pk, ada)
    NOTICES["same_deal"].send(ada, tournament=tournament.pk, round=1, players=[p.pk for p in players_at(ben.email)])
    NOTICES["pairing_failed"].send(ada, tournament=tournament.pk, round=1, cause="")
    mails += collect()
    advanced(tournament)
    mails += collect()
    tournaments.approve(tournament.pk, ada)
    advanced(tournament)
    feed = calendar.feed(ada, timezone.now())
    tournaments.announce(tournament.pk, ada, typed)
    tournaments.extend(tournament.pk, ada, "Ben", timedelta(days=1), typed)
    mails += collect()
    send_message(tournament, ben, [ada], typed)
    mails += answer(mails[-1], "standings")
    mails += a_holiday(ben, mails)
    mails += a_bad_day(ada, ben, tournament)
    end_round(tournament)
    mails += collect()
    return tournament, feed


def collect_request_and_closing_mails(organiser, requester, typed):
    club = found_club(organiser, typed, is_open=False)
    request_membership(club, requester)
    mails = collect()
    decline_request(club, organiser, club.join_requests.get().pk)
    mails += collect()
    close_club(club, typed)
    return mails + collect()


def a_holiday(ben, mails):
    warned = answer(next(mail for mail in reversed(mails) if mail.to == ben.email and mail.reply_to), "vacation 27")
    booked = answer(only(warned, "answer", ben), "yes")
    actions.end_vacation(ben)
    return warned + booked


def a_bad_day(ada, ben, tournament):
    (game,) = running_games(tournament)
    rewind_site(timezone.now())
    actions.offer_void(game.pk, ben)
    postpone(tournament, timedelta(days=1))
    alert(ada, "password")
    NOTICES["lost_reply"].send(ada, restore=Restore.objects.get().pk)
    NOTICES["out_of_reach"].send(ada, tournament=tournament.pk, player=ben.pk, their_game=game.pk)
    return collect()
