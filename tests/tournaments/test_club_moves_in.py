"""A club of forty, from its member list to its table for the year."""

from collections import Counter, defaultdict
from itertools import count

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.history.ratings.models import Rating
from games.history.ratings.updating import catch_up
from games.models import Game, Move
from tests.mailing import answer, collect
from tests.tournaments.evenings import names_at
from tests.tournaments.running import advanced
from tournaments import actions
from tournaments.actions import desk
from tournaments.actions.friends import name_friend
from tournaments.actions.moderation import approve_club
from tournaments.clubs.actions import found_club
from tournaments.clubs.details import Details, describe_club
from tournaments.models import MEMBERS, Table

SHORT = {"length": "short"}
FAMILIES = ("Roth", "Braun", "Weiss", "Schwarz", "Grün")
WITHOUT_MAIL = ("Willi Alt", "Erna Alt", "Kurt Greis", "Käthe Greis")


@pytest.mark.slow
def test_from_the_roster_to_the_years_table(ada, client, tmp_path):
    club = found_club(ada, "Zatre Berlin")
    describe_club(club, ada, Details("", "Café Süd", "Every other Monday", "", fewest_games=3))
    members = move_in(club, tmp_path / "members.csv")
    assert len(members) == 40
    assert Counter(Counter(player.mail_address for player in members.values()).values()) == {1: 26, 2: 5, 4: 1}

    client.force_login(ada)
    results = play_an_evening(club, ada, list(members.values()))
    slip = {"player1": members["Erna Alt"].pk, "total1": 150, "player2": members["Eva Braun"].pk, "total2": 140}
    client.post("/clubs/zatre-berlin/games/new/", slip | SHORT | {"rules": "card", "played_on": timezone.localdate()})
    results.append({members["Erna Alt"].username: 150, members["Eva Braun"].username: 140})
    results += play_by_post(club, ada, members)

    expected = defaultdict(list)
    for totals in results:
        for name, total in totals.items():
            expected[name].append((total, total == max(totals.values())))
    ((_title, lines),) = client.get("/clubs/zatre-berlin/year/").context["tables"]
    assert {line.player.username: (line.games, line.wins, line.average) for line in lines} == {
        name: (len(games), sum(won for _, won in games), sum(total for total, _ in games) / len(games))
        for name, games in expected.items()
    }
    ranked = [line for line in lines if line.rank]
    assert {line.player.username for line in ranked} == {name for name, games in expected.items() if len(games) >= 3}
    assert [line.average for line in ranked] == sorted((line.average for line in ranked), reverse=True)

    assert rated_players() == 4
    approve_club(club)
    assert rated_players() == 40


def move_in(club, file):
    """Everyone with an address answers their invitation. Returns the members by their full names."""
    rows = [f"Gast Nummer{number};gast{number}@example.org" for number in range(25)]
    rows += [f"{name} {family};heim{at}@example.org" for at, family in enumerate(FAMILIES) for name in ("Eva", "Udo")]
    rows += [f"{name};" for name in WITHOUT_MAIL]
    file.write_text("\r\n".join(["Name;E-Mail", *rows]), encoding="cp1252")
    call_command("import_roster", club.slug, str(file), "--everyone")
    for mail in collect():
        answer(mail, "share" if "Udo" in mail.message["Subject"] else "accept")
    return {player.get_full_name(): player for player in club.players(*MEMBERS).order_by("pk")}


def play_an_evening(club, organiser, everyone):
    """Two come late, and only five stay for the last round. Returns each table's totals."""
    evening = actions.open_tournament(
        club, organiser, actions.Plan("Monday", 3, table_size=4, venue="table", options=SHORT)
    )
    results, numbers = [], count()
    for number, present in enumerate([everyone[:38], everyone, everyone[::8]], 1):
        desk.take_attendance(evening.pk, organiser, number, present)
        desk.pair_round(evening.pk, organiser, number)
        for table in Table.objects.filter(round__tournament=evening, round__number=number):
            totals = {name: 60 + next(numbers) * 37 % 101 for name in names_at(evening, number, table.number)}
            actions.enter_totals(evening.pk, organiser, number, table.number, totals)
            results.append(totals)
    assert {len(totals) for totals in results} == {2, 3, 4}
    assert advanced(evening).status == "finished"
    assert not Game.objects.exists()
    assert "turn" not in {mail.header("kind") for mail in collect()}
    return results


def play_by_post(club, organiser, members):
    """A couple and a member without mail take part, and every move is a reply. Returns each game's totals."""
    cup = actions.open_tournament(club, organiser, actions.Plan("Winter Cup", 1, options=SHORT))
    willi, friend = members["Willi Alt"], members["Gast Nummer1"]
    for player in (members["Eva Roth"], members["Udo Roth"], willi, organiser):
        actions.enter_member(cup.pk, organiser, player.username)
    name_friend(cup.pk, organiser, willi.username, friend.username)
    actions.start(cup.pk, organiser)
    advanced(cup)
    mails = collect()
    while mails:
        if (mail := mails.pop(0)).header("kind") == "turn":
            mails += answer(mail, mail.example)
    assert advanced(cup).status == "finished"
    assert Move.objects.filter(typed_by=friend).exists()
    return [{seat.name: seat.total for seat in game.ordered_seats} for game in Game.objects.all()]


def rated_players():
    catch_up()
    return Rating.objects.filter(rated_games__gt=0).count()
