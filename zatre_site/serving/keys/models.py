from django.db import models


class KeyPrint(models.Model):
    """One row, which recognises the site's secret key and does not reveal it."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest[:8]
