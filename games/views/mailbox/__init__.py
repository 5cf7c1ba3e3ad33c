"""The trial mailbox: the mail that would have been sent, and a way to answer it."""
