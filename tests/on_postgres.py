"""Runs the tests again on a PostgreSQL server of their own: `manage.py test --postgres`."""

import os
import subprocess
import sys

from tests.live.services import Postgres

if __name__ == "__main__":
    server = Postgres()
    server.start("-c fsync=off")
    try:
        command = [sys.executable, "-m", "pytest", "--only-database", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": server.url}))
    finally:
        server.remove()
