"""Mail out: stored rows, delivery, retries and bounces."""
