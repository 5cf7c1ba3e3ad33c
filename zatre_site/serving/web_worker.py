"""What each of granian's workers starts with.

A worker is a new interpreter. It imports this module before Django is set up, so nothing here may import a model.
"""

from django.utils.module_loading import import_string

from games.lib.child_processes import Child
from zatre_site.serving.gateway import Gateway


def load(target: str, threads: int) -> Gateway:
    Child.is_wanted = True
    return Gateway(import_string(target.replace(":", ".")), threads)
