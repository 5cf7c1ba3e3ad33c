"""Everything that the lists of events register with `games`. `games/hooks.py` says what each hook is for."""

from games import hooks
from games.hooks import MailCommand
from tournaments.events import front, mail, pages


def register() -> None:
    hooks.home_sections.append(pages.on_offer)
    hooks.front_sections.extend([front.latest_podium, front.events])
    hooks.mail_commands.append(MailCommand("tournaments", mail.send_list))
    usual = [each for each in hooks.mail_commands if each.name == "enter" and not each.in_reply_to][-1]
    hooks.mail_commands.append(mail.taking_a_number(usual))
