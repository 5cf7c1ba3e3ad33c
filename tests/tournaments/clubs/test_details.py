"""What a club says on its page, and to its members."""

import pytest

from games.lib.errors import Forbidden, TooOften
from games.outbox.models import Mail
from tests.mailing import answer, collect, kinds, only
from tournaments.actions.circulars import CIRCULARS, write_to_members
from tournaments.clubs.actions import found_club, join, leave, set_organiser
from tournaments.clubs.offline import add_offline_member


@pytest.fixture
def club(ada, ben, cleo):
    club = found_club(ada, "Berlin")
    join(club, ben)
    add_offline_member(club, ada, "Willi Alt")
    collect()
    return club


def test_the_page_shows_what_the_organiser_wrote_as_text(club, ada, client):
    client.force_login(ada)
    details = {"description": "One\r\n<b>two", "place": "Café Süd", "dates": "Mondays", "contact": "030 1234"}

    page = client.post("/clubs/berlin/describe/", details | {"fewest_games": 8}, follow=True).text

    assert all(text in page for text in ("One<br>&lt;b&gt;two", "Café Süd", "Mondays", "030 1234"))
    assert "needs 8 games" in client.get("/clubs/berlin/year/").text


def test_members_get_a_message_and_their_answers_reach_its_writer(club, ada, ben, client):
    client.force_login(ada)
    assert "Willi Alt" in client.get("/clubs/berlin/write/").text
    client.post("/clubs/berlin/write/", {"message": "We meet on Friday."})
    mails = collect()
    assert kinds(mails) == [("ada", "message"), ("ben", "message")]
    assert "We meet on Friday." in only(mails, "message", ben).text

    question = only(answer(only(mails, "message", ben), "May I bring my sister along?"), "message", ada)
    assert "bring my sister" in question.text
    assert "She is very welcome" in only(answer(question, "She is very welcome."), "message", ben).text
    assert not any(mail.facts["said"] for mail in Mail.objects.filter(notice="club_message"))


def test_an_answer_goes_to_the_organisers_once_the_writer_has_left(club, ada, ben, cleo):
    write_to_members(club, ada, "Hello")
    mail = only(collect(), "message", ben)
    join(club, cleo)
    set_organiser(club, ada, club.memberships.get(player=cleo).pk, True)
    leave(club, ada)

    assert "Who brings the cards" in only(answer(mail, "Who brings the cards on Friday?"), "message", cleo).text


def test_only_organisers_write_and_not_without_end(club, ada, ben):
    with pytest.raises(Forbidden):
        write_to_members(club, ben, "Hello")
    for _ in range(CIRCULARS.most):
        write_to_members(club, ada, "Hello")
    with pytest.raises(TooOften):
        write_to_members(club, ada, "Hello")
