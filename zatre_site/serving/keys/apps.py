from django.apps import AppConfig
from django.core import checks


class KeysConfig(AppConfig):
    name = "zatre_site.serving.keys"

    def ready(self) -> None:
        from zatre_site.serving.readiness import deploy_check

        checks.register(deploy_check, checks.Tags.security, deploy=True)
