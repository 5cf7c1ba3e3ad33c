"""The imprint, the privacy notice and the terms, which staff write."""
