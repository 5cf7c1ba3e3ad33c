"""What clubs and tournaments add to `games`, which knows nothing of them."""
