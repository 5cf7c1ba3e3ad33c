from django.db import models


class Tally(models.Model):
    """One counted action, which occupies a slot of its rate limit until `ends_at`."""

    key = models.CharField(max_length=64)
    slot = models.IntegerField(help_text="From 0 to below the limit. Unique among a key's unexpired rows.")
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "ends_at"], name="tally_window")]

    def __str__(self) -> str:
        return self.key


class CacheEntry(models.Model):
    """An entry of `NonEvictingCache`."""

    key = models.CharField(primary_key=True, max_length=64)
    value = models.JSONField(null=True)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that was sent, and the answer that a repeat of it gets. Nothing in it can be read without the form."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of all that was sent.")
    page = models.CharField(max_length=64, db_index=True, help_text="A keyed hash of the page's own CSRF token.")
    answer = models.BinaryField(null=True, help_text="Sealed. None while the first request is at work.")
    sent_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
