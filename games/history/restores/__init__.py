"""What a restore has lost: when it was, which games it set back, and who wants such a game void."""
