"""What the rest of the site may want to know about a club."""

from django.dispatch import Signal

# Sent with `club` and `player`, inside the transaction in which they became a member.
member_joined = Signal()
