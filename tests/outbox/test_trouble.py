import pytest

from games.outbox.faults import Fault, Trouble, means_dead_address, of_recipient, trouble_in

ABOUT_OUR_ACCOUNT = [
    "550 The account club@example.org has exceeded its sending limit",
    "550 5.1.1 Daily message quota exceeded",
    "550 5.2.1 Your mailbox is disabled",
    "550 User has sent too many messages",
    "550 Mailbox unavailable: more than 100 mails per hour",
    "550 Outgoing mail from this address has been suspended",
]
WORDS = {
    Trouble.DEAD: [
        "5.1.1",
        "5.0.0 550 No such user here",
        "550 5.1.1 <spam.full@block.example>: Recipient address rejected: User unknown in relay recipient table",
        "5.0.0 host spam-filter.example.org said: 550 unknown recipient, see https://example.org/policy",
        "550 5.7.1 Unknown user",
        "550 5.4.1 [ada@example.org]: Recipient address rejected: Access denied",
        "550 Requested action not taken: mailbox unavailable",
        "5.2.1 The account that you tried to reach is disabled",
        "5.4.4 Host or domain name not found",
        "550 Empfänger unbekannt",
    ],
    Trouble.FULL: ["5.2.2", "5.0.0 550 Mailbox full", "5.1.1 user is over quota", "552 Das Postfach ist voll"],
    Trouble.BLOCKED: [
        "5.7.1",
        "5.0.0 550 192.0.2.1 is listed at bl.example.org",
        "550 Mailbox unavailable: your IP is on a blacklist",
        "550 5.1.1 Sender address rejected: User unknown",
        "550 5.1.8 Domain does not exist",
        "550 5.4.1 Relay access denied",
        "550 5.7.1 Mailbox unavailable",
        "550 Invalid host in HELO",
    ],
    Trouble.OTHER: [
        *ABOUT_OUR_ACCOUNT,
        "",
        "5.0.0",
        "550 Rejected",
        "550 Account suspended",
        "5.0.0 5.1.0 - Unknown address error 550",
        "450 4.1.1 User unknown",
        "550 5.2.1 This user receives mail at too high a rate",
        "550 Mailbox temporarily disabled",
        "5.4.4 Unable to route",
        "554 Connection from 10.5.1.1 closed",
    ],
}


@pytest.mark.parametrize(("words", "trouble"), [(words, trouble) for trouble in WORDS for words in WORDS[trouble]])
def test_only_evidence_makes_an_address_dead(words, trouble):
    assert trouble_in(words) == trouble
    assert means_dead_address(words) == (trouble == Trouble.DEAD)


@pytest.mark.parametrize("reply", ABOUT_OUR_ACCOUNT)
def test_our_own_limits_are_the_servers_fault(reply):
    assert of_recipient(550, reply[4:]) == Fault.SERVER
