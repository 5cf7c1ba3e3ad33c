"""Finding an event, and entering it, by reply alone."""

import pytest

from games import notices
from games.inbox.parsing.commands import Command
from games.inbox.parsing.entries import named_entry
from games.inbox.parsing.letter import OwnLine
from games.inbox.parsing.phrases import command_in
from tests.mailing import answer, collect, only
from tests.tournaments.running import opened
from tournaments import actions
from tournaments.models import Club


def list_for(player, word="tournaments"):
    collect()
    notices.command_list.send(player)
    return only(answer(only(collect(), "answer"), word), "answer")


def entered(player):
    return sorted(player.entries.values_list("tournament__name", flat=True))


@pytest.mark.parametrize("typed", ["enter 2", "Anmelden Nr. 2", "2 anmelden", "Bitte für 2 anmelden", "delta #2."])
def test_ways_to_name_an_event(typed):
    assert command_in(typed) == Command("enter", "2")


def test_a_number_keeps_its_meaning_and_the_confirmation_can_be_answered(ada, ben):
    opened(ada, name="Older")
    opened(ada, name="Newer")
    listed = list_for(ben, "Turniere")
    opened(ada, name="Newest")
    assert "No. 2: Older" in listed.text
    assert "reply with: enter 2" in listed.text

    confirmed = only(answer(listed, "enter 2"), "answer")
    assert (entered(ben), "You are in Older" in confirmed.text) == (["Older"], True)
    second = only(answer(confirmed, "enter 1"), "answer")
    assert entered(ben) == ["Newer", "Older"]

    gone = only(answer(second, "withdraw"), "answer")
    assert entered(ben) == ["Older"]
    answer(gone, "enter")
    assert entered(ben) == ["Newer", "Older"]


@pytest.mark.parametrize("typed", ["enter", "enter 0", "enter 3"])
def test_an_unclear_choice_enters_nothing_and_can_be_made_again(ada, ben, typed):
    opened(ada, name="Older")
    opened(ada, name="Newer")

    refused = only(answer(list_for(ben), typed), "refused")
    assert (entered(ben), "Say which event" in refused.text) == ([], True)

    answer(refused, "enter 1")
    assert entered(ben) == ["Newer"]


def test_a_choice_among_other_words_is_asked_about(ada, ben):
    opened(ada)

    question = only(answer(list_for(ben), "enter 1\n\nThe weather has been awful here all week."), "question")
    assert entered(ben) == []

    answer(question, "yes")
    assert entered(ben) == ["Spring Open"]


@pytest.mark.slow
def test_what_has_changed_since_the_list_is_refused(ada, ben):
    opened(ada, name="Secret")
    cancelled = opened(ada)
    listed = list_for(ben)
    actions.cancel(cancelled.pk, ada, "No time")
    Club.objects.exclude(pk=cancelled.club_id).update(is_members_only=True)

    assert "There is no tournament" in only(answer(listed, "enter 2"), "refused").text
    only(answer(listed, "enter 1"), "refused")
    empty = list_for(ben)
    assert "There is none at the moment" in empty.text
    assert "That list was empty" in only(answer(empty, "enter"), "refused").text
    assert entered(ben) == []


def test_a_number_in_reply_to_an_invitation_enters_nothing(ada):
    opened(ada)

    refused = only(answer(only(collect(), "invitation"), "enter 2"), "refused")

    assert (entered(ada), "reply “tournaments”" in refused.text) == ([], True)


@pytest.mark.parametrize(
    "typed",
    ["anmelden Liga", "Anmelden: „Liga“", "Bitte für die Liga anmelden.", "Ich melde mich zur Liga an", "delta i Liga"],
)
def test_ways_to_give_its_name(typed):
    assert named_entry([OwnLine("Hallo,"), OwnLine(typed)]) == Command("enter", "liga")


@pytest.mark.parametrize(
    "typed",
    ["Liga anmelden?", "Nicht zur Liga anmelden", "Anmelden kann ich mich dann", "Enter your code", "enter 1 2"],
)
def test_words_that_name_no_event(typed):
    assert named_entry([OwnLine(typed)]) is None


@pytest.mark.parametrize("shown", ["Teilnehmen: anmelden", "Zur Liga: anmelden", "Enter the league: enter"])
def test_the_command_behind_a_label_names_no_event(shown):
    assert named_entry([OwnLine(shown)]) is None


@pytest.mark.slow
def test_a_name_chooses_from_the_list_if_only_one_event_fits(ada, ben):
    for name in ("Frühling", "Frühling 2027", "Vereinsliga"):
        opened(ada, name=name)
    listed = list_for(ben)

    for unclear in ("anmelden Früh", "anmelden Herbst"):
        assert "Say which event" in only(answer(listed, unclear), "refused").text
    answer(listed, "anmelden Liga\n\nViele Grüße\nBen")
    answer(listed, "Fruehling anmelden")

    assert entered(ben) == ["Frühling", "Vereinsliga"]


def test_a_name_in_reply_to_an_invitation_enters_no_other_event(ada):
    opened(ada)
    invitation = only(collect(), "invitation")

    assert "No. 1: Spring Open" in only(answer(invitation, "enter Autumn Cup"), "answer").text
    assert entered(ada) == []
    answer(invitation, "enter Spring Open")
    assert entered(ada) == ["Spring Open"]
