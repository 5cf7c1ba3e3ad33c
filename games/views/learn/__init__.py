"""The lesson that is played, from the rules page. It needs no account and stores nothing."""
