"""Runs a command with systemd's soft limit of 1,024 open files, and with a short client timeout.

A spawned worker imports the main module again, so the timeout applies there too.
"""

import resource

from zatre_site import cli
from zatre_site.serving import uploads

CLIENT_TIMEOUT_SECONDS = 4
uploads.PATIENCE_SECONDS = CLIENT_TIMEOUT_SECONDS

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    cli.main()
