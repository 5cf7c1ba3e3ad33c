"""How mail reaches us: SMTP or LMTP, an IMAP mailbox, or a provider's webhook."""
