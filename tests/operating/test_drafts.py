import signal
import subprocess
import sys

import pytest

from zatre_site.backup import drafts

WRITER = """
import os, runpy, sys
from pathlib import Path
if sys.argv[3] == "named":
    vars(os).pop("O_TMPFILE", None)
with runpy.run_path(sys.argv[1])["replacing"](Path(sys.argv[2])) as file:
    file.write(b"half")
    print(flush=True)
    input()
"""


def writing(path, kind):
    command = [sys.executable, "-c", WRITER, drafts.__file__, path, kind]
    writer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert writer.stdout.readline()
    return writer


def write(path):
    with drafts.replacing(path) as file:
        file.write(b"whole")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has files without a name.")
@pytest.mark.parametrize("blow", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_writer_leaves_nothing(tmp_path, blow):
    write(tmp_path / "monday")
    with writing(tmp_path / "monday", "unnamed") as writer:
        writer.send_signal(blow)
        writer.wait()
    assert (names(tmp_path), (tmp_path / "monday").read_bytes()) == (["monday"], b"whole")


def test_elsewhere_the_next_writer_removes_a_dead_draft_and_no_other_file(tmp_path):
    (tmp_path / ".tuesday.k3_x9q0a.part").touch()
    (tmp_path / ".film.k3_x9q0a.part").touch()
    with writing(tmp_path / "monday", "named") as dead, writing(tmp_path / "wednesday", "named") as alive:
        dead.kill()
        dead.wait()
        assert len(names(tmp_path)) == 4
        write(tmp_path / "tuesday")
        alive.communicate(b"\n")
    assert names(tmp_path) == [".film.k3_x9q0a.part", "tuesday", "wednesday"]
