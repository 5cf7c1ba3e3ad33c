"""From a pairing to a round that is played. Each function needs the tournament's lock."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from django.db.models import Max, Prefetch, QuerySet

from games import actions as game_actions
from games.actions.terms import new_seed
from games.models import Game
from games.notices import announce_turn, bundles
from games.outbox.models import Mail
from games.outbox.notices import queue
from tournaments import notices, pace, schedule, scores
from tournaments.actions import absences, calendar, outages
from tournaments.actions.friends import friends_at_tables
from tournaments.entrants import Outcome
from tournaments.formats import Draw
from tournaments.models import Entry, Round, Sitting, Table, Tournament
from tournaments.notices import mailboxes
from tournaments.pairing import Pairing

HOUR = timedelta(hours=1)


def seat(tournament: Tournament, round_: Round, pairing: Pairing, byes: dict[int, Outcome], now: datetime) -> None:
    seat_together(tournament, {round_: Draw(pairing, byes)}, now)


def seat_together(tournament: Tournament, draws: Mapping[Round, Draw], now: datetime) -> None:
    """Saves the pairings of rounds that start together, and starts them unless the organisers want a look first."""
    _save(tournament, draws)
    organisers = tournament.organisers()
    for round_, draw in draws.items():
        mailboxes.warn_organisers(tournament, round_)
        if draw.pairing.relaxed:
            facts = {"round": round_.number, "relaxed": list(draw.pairing.relaxed)}
            # At real tables the organiser has just asked for this pairing, and reads it on the page.
            notices.tell(tournament.log.create(act="relaxed", facts=facts), organisers if tournament.is_by_post else [])
    round_ = next(iter(draws))
    if not tournament.reviews_pairings:
        start_round(tournament, round_, now)
        return
    round_.state = Round.State.REVIEW
    round_.save()
    # An organiser who is away holds nothing up.
    calendar.set_due(tournament, min(now + schedule.REVIEW, round_.starts_by))
    notices.send(notices.review, tournament, organisers, round=round_.number)


def start_round(tournament: Tournament, round_: Round, now: datetime) -> None:
    if tournament.is_by_post and (delay := now - round_.starts_by) > HOUR:
        # Only a server that stood still gets here so late. The round keeps its full length.
        outages.postpone(tournament, delay)
    rounds = calendar.starting_with(tournament, round_)
    starting = tournament.rounds.filter(pk__in=[each.pk for each in rounds])
    starting.update(state=Round.State.PLAYING, started_at=now, credited_until=now)
    if tournament.format.is_self_paced:
        for each in rounds:
            starting.filter(pk=each.pk).update(seed=new_seed())
    tournament.current_round = rounds[-1].number
    calendar.set_due(tournament, None)
    scores.store(tournament)
    if tournament.is_by_post:
        absences.log_absentees(tournament, round_)
        _start_games(tournament, Table.objects.filter(round__in=rounds), now)
        if tournament.reviews_pairings:
            # A swap may have brought two of them together.
            mailboxes.warn_organisers(tournament, round_)


def seat_latecomer(tournament: Tournament, entry: Entry, now: datetime) -> None:
    """In the rounds that run. Whoever comes back finds their games as they left them, and gets no deal twice."""
    running = tournament.rounds.filter(state=Round.State.PLAYING)
    if entry.sittings.exists():
        for game in Game.objects.filter(tournament_table__sittings__entry=entry, status=Game.Status.PLAYING):
            announce_turn(game, entry.player, now)
        tournament.entries.filter(pk=entry.pk).update(remind_at=now)
    elif rounds := list(running):
        number = (rounds[0].tables.aggregate(last=Max("number"))["last"] or 0) + 1
        tables = Table.objects.bulk_create(Table(round=round_, number=number) for round_ in rounds)
        Sitting.objects.bulk_create(
            Sitting(round=table.round, entry=entry, table=table, seat=0, outcome=Outcome.PENDING) for table in tables
        )
        mailboxes.warn_organisers(tournament, rounds[0])
        _start_games(tournament, Table.objects.filter(sittings__entry=entry), now)


def _save(tournament: Tournament, draws: Mapping[Round, Draw]) -> None:
    entries = {entry.number: entry for entry in tournament.entries.all()}
    tables, sittings = [], []
    for round_, draw in draws.items():
        for table_number, numbers in enumerate(draw.pairing.tables, 1):
            tables.append(Table(round=round_, number=table_number))
            sittings += [
                Sitting(round=round_, entry=entries[number], table=tables[-1], seat=seat, outcome=Outcome.PENDING)
                for seat, number in enumerate(numbers)
            ]
        sittings += [Sitting(round=round_, entry=entries[number], outcome=bye) for number, bye in draw.byes.items()]
    Table.objects.bulk_create(tables)
    Sitting.objects.bulk_create(sittings)


def _start_games(tournament: Tournament, to_start: QuerySet[Table], now: datetime) -> None:
    sittings = Sitting.objects.select_related("entry__player").order_by("seat")
    in_order = to_start.select_related("round").order_by("round__number", "number")
    tables = list(in_order.prefetch_related(Prefetch("sittings", sittings)))
    deals = {table: (table.round_id, tournament.format.deal_at(table.number)) for table in tables}
    seeds = {deal: new_seed() if tournament.is_duplicate else None for deal in dict.fromkeys(deals.values())}
    seated = dict.fromkeys(sitting.entry for table in tables for sitting in table.sittings.all())
    friends = friends_at_tables(tournament, seated)
    to_set = []
    for table in tables:
        players = [sitting.entry.player for sitting in table.sittings.all()]
        seed = table.round.seed or seeds[deals[table]]
        to_set.append((players, _table_terms(tournament, table.round, len(players), seed)))
    games = game_actions.set_tables(to_set, friends)
    for table, game in zip(tables, games, strict=True):
        table.game = game
    Table.objects.bulk_update(tables, ["game"], batch_size=200)
    absences.wait_for_first_moves(tournament, games, now)

    # Mail leaves in the order in which it was queued, and this explains the first turn's.
    queue(_opening_mails(tournament, seated, now) if tournament.all_at_once else _round_mails(tournament))
    for game in games:
        game_actions.start_play(game, now)
    if tournament.format.is_self_paced:
        Entry.objects.filter(sittings__table__in=to_start).update(remind_at=now + pace.QUIET)
    elif tournament.all_at_once:
        bundles.hold_turn_mails(games, now)


def _opening_mails(tournament: Tournament, entries: Iterable[Entry], now: datetime) -> list[Mail]:
    notice = notices.parts.as_sent_by(tournament, notices.games_begin)
    mails = [notice.row(entry.player, tournament=tournament.pk) for entry in entries]
    for mail in mails:
        # A trial's sweep begins games ahead of time, and a mail from before a turn is no notice of it.
        mail.not_before = now
    return mails


def _round_mails(tournament: Tournament) -> list[Mail]:
    round_ = tournament.rounds.get(number=tournament.current_round)
    notice = notices.parts.as_sent_by(tournament, notices.round_begins)
    facts = {"tournament": tournament.pk, "round": round_.number}
    return [
        notice.row(sitting.entry.player, sitting.table.game_id if sitting.table else None, None, **facts)
        for sitting in round_.sittings.select_related("entry__player", "table").order_by("seat")
    ]


def _table_terms(tournament: Tournament, round_: Round, seats: int, seed: str | None) -> game_actions.TableTerms:
    rules = tournament.rules
    time = schedule.seat_time(tournament.round_length, rules, seats)
    terms = game_actions.Terms(
        rules.name,
        0,
        time.bank / HOUR,
        options=rules.options(),
        rules_version=rules.version,
        is_public=tournament.is_public,
    )
    occasion = {"name": tournament.name, "path": tournament.get_absolute_url(), "round": round_.number}
    if tournament.format.is_self_paced:
        return game_actions.TableTerms(terms, occasion, shared_seed=seed, closes_at=round_.ends_by)
    extra_move = time.extra_move if tournament.has_extra_moves else None
    return game_actions.TableTerms(terms, occasion, schedule.FIRST_MOVE_WITHIN, time.reserve, seed, extra_move)
