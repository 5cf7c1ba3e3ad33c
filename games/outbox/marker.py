"""The first line of every mail that we send. In a reply it shows where our own text starts, so no subject holds it."""

MARKER = "[Zatre]"
