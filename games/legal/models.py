from django.db import models

from games.lib.site import Page

LONGEST_TEXT = 50_000


class LegalText(models.Model):
    page = models.CharField(max_length=7, choices=Page)
    language = models.CharField(max_length=8)
    text = models.TextField(max_length=LONGEST_TEXT)
    changed_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "language"], name="one_legal_text_per_language")]

    def __str__(self) -> str:
        return f"{self.page} ({self.language})"
