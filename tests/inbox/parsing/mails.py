"""A small turn mail, and short ways to write replies to it."""

from email.message import EmailMessage

from games.engine.notation import write_move
from games.inbox.parsing import Kind, read_reply
from games.outbox.marker import MARKER

TURN_TEXT = f"""{MARKER}
Ben played: 2/4 K50 down

     L  M  N
 50  .  6  6

Reply with your move on a line of its own. Example: 1/6 L49 right
To give up, reply with: resign
https://zatre.example/games/12/
"""


def turn_mail():
    mail = EmailMessage()
    mail["From"], mail["To"] = "Zatre <play@zatre.example>", "Ada <ada@player.example>"
    mail["Reply-To"], mail["Subject"] = "play+token@zatre.example", "Your turn against Ben"
    mail["Message-ID"] = "<turn-3@zatre.example>"
    mail.set_content(TURN_TEXT)
    mail.add_alternative(
        f"<html><body><p>{MARKER}</p><table><tr><td>50</td><td>6</td></tr></table>"
        "<p>Example: <code>1/6 L49 right</code></p><p>To give up: <b>resign</b></p></body></html>",
        subtype="html",
    )
    return mail


def raw_mail(body, content_type="text/plain; charset=utf-8", headers="From: ada@player.example"):
    body = body.encode() if isinstance(body, str) else body
    return f"{headers}\nContent-Type: {content_type}\n\n".encode() + body


def multipart(subtype, *parts):
    """Each part is its Content-Type, with any further headers, and its body."""
    body = "".join(f"--part\nContent-Type: {kind}\n\n{text}\n" for kind, text in parts)
    return raw_mail(f"{body}--part--\n", f"multipart/{subtype}; boundary=part")


def played(raw):
    """The move that a mail plays, or else its kind."""
    reading = read_reply(raw)
    return write_move(*reading.moves) if reading.kind is Kind.MOVE else reading.kind
