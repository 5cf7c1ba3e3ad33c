"""The site's mailbox at a mail host, which goes on taking mail while its IMAP server is down."""

import os
from uuid import uuid4

from tests.live.mail_servers import Dovecot


class Mailbox(Dovecot):
    def start(self) -> None:
        super().start()
        # The first login makes the Maildir.
        self.open().logout()

    def deliver(self, sender: str, recipient: str, raw: bytes) -> None:
        """As a delivery agent writes to a Maildir."""
        maildir = self.folder / "home/mail"
        draft = maildir / "tmp" / uuid4().hex
        draft.write_bytes(f"Return-Path: <{sender}>\r\nDelivered-To: {recipient}\r\n".encode() + raw)
        os.chown(draft, maildir.stat().st_uid, -1)
        draft.rename(maildir / "new" / draft.name)
