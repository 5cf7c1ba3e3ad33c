"""For what stands above one tournament."""

from django.dispatch import Signal

tournament_ended = Signal()
"""Sent with `tournament` when one finishes or is cancelled, in that transaction and under its lock.

Its status says which. A finished one has its entries' ranks and points, which a later correction can still change.
"""
