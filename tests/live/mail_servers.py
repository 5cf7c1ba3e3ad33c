"""Postfix and Dovecot servers of the tests' own, on loopback. Neither can reach any other host."""

import grp
import imaplib
import os
import pwd
import re
import shutil
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.live.site import CHECKOUT
from tests.live.waiting import eventually, free_port, is_listening
from tests.needs import program

DOMAIN = "zatre.example.org"
_POSTFIX_SERVICES = """
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
verify unix - - n - 1 verify
flush unix n - n - 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
lmtp unix - - n - - lmtp
error unix - - n - - error
retry unix - - n - - error
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


def _folder(name: str) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=f"zatre-{name}-"))
    folder.chmod(0o755)
    return folder


class Postfix:
    """Set up by the manual's recipe. `port` is where the world writes to, and `own_port` where the site does."""

    def __init__(self) -> None:
        self.program = program("postfix", "/usr/sbin")
        if os.geteuid() != 0:
            pytest.skip("needs root, to start Postfix")
        self.folder, self.port, self.own_port = _folder("postfix"), free_port(), free_port()

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def start(self, site_port: int, players_port: int, transport: str = "") -> None:
        """Only the ports differ from the recipe, unless another `transport` is given."""
        recipe = re.findall(r"```ini\n(.*?)```", (CHECKOUT / "docs/operators/mail.md").read_text(), re.DOTALL)[0]
        settings = {
            "compatibility_level": "3.6",
            "queue_directory": self.folder / "queue",
            "data_directory": self.folder / "data",
            "maillog_file": self.folder / "log",
            "maillog_file_prefixes": self.folder,
            "myhostname": "mx.example.org",
            "inet_interfaces": "127.0.0.1",
            "inet_protocols": "ipv4",
            "mydestination": "",
            "mynetworks": "",
            "alias_maps": "",
            "default_transport": f"smtp:[127.0.0.1]:{players_port}",
            "smtp_dns_support_level": "disabled",
            "lmtp_dns_support_level": "disabled",
            "smtpd_peername_lookup": "no",
            "in_flow_delay": "0",
        }
        for name in ("queue", "etc"):
            (self.folder / name).mkdir()
        if transport:
            recipe = re.sub(r"relay_transport = .*", f"relay_transport = {transport}", recipe)
        recipe = recipe.replace(":8025", f":{site_port}")
        (self.folder / "etc/main.cf").write_text(recipe + "".join(f"{k} = {v}\n" for k, v in settings.items()))
        (self.folder / "etc/master.cf").write_text(
            f"127.0.0.1:{self.port} inet n - n - - smtpd\n"
            f"127.0.0.1:{self.own_port} inet n - n - - smtpd -o mynetworks=127.0.0.1{_POSTFIX_SERVICES}"
        )
        # Postfix waits for a configuration that is so new that it may be half written.
        for path in (self.folder / "etc").iterdir():
            os.utime(path, (0, 0))
        assert self._run("start") == 0, self.log

    def remove(self) -> None:
        self._run("stop")
        shutil.rmtree(self.folder, ignore_errors=True)

    def _run(self, command: str) -> int:
        return subprocess.run([self.program, "-c", self.folder / "etc", command], capture_output=True).returncode


class Dovecot:
    USER, PASSWORD = f"zatre@{DOMAIN}", "p@ss/w:rd?"

    def __init__(self) -> None:
        self.program, openssl = program("dovecot", "/usr/sbin"), program("openssl")
        self.folder, self.port, self.tls_port = _folder("dovecot"), free_port(), free_port()
        self.certificate = self.folder / "cert.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
        names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([openssl, *request.split(), *names.split()], cwd=self.folder, check=True, capture_output=True)
        is_root = os.geteuid() == 0
        owner = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.geteuid())
        (self.folder / "home").mkdir()
        shutil.chown(self.folder / "home", owner.pw_uid)
        users = f"""default_login_user = {owner.pw_name}
            default_internal_user = {owner.pw_name}
            default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}"""
        (self.folder / "dovecot.conf").write_text(f"""
            {"" if is_root else users}
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = {self.folder}/log
            protocols = imap
            listen = 127.0.0.1
            ssl_cert = <{self.certificate}
            ssl_key = <{self.folder}/key.pem
            auth_failure_delay = 0
            first_valid_uid = 1
            mail_location = maildir:~/mail
            mail_fsync = never
            passdb {{
              driver = static
              args = password={self.PASSWORD}
            }}
            userdb {{
              driver = static
              args = uid={owner.pw_uid} gid={owner.pw_gid} home={self.folder}/home
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {self.port}
              }}
              inet_listener imaps {{
                port = {self.tls_port}
              }}
            }}
        """)

    def url(self, scheme: str = "imap") -> str:
        port = self.tls_port if scheme == "imaps" else self.port
        return f"{scheme}://{quote(self.USER)}:{quote(self.PASSWORD, safe='')}@127.0.0.1:{port}"

    def start(self) -> None:
        self.process = subprocess.Popen([self.program, "-F", "-c", self.folder / "dovecot.conf"])
        eventually(lambda: is_listening(self.port), "Dovecot to start", seconds=20)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def open(self) -> imaplib.IMAP4:
        """As a person's mail program would."""
        client = imaplib.IMAP4("127.0.0.1", self.port, timeout=30)
        client.login(self.USER, self.PASSWORD)
        client.select()
        return client

    def put(self, raw: bytes, flags: str = "", at: float | str | datetime | None = None) -> None:
        with self.open() as client:
            assert client.append("INBOX", flags, at or time.time(), raw)[0] == "OK"

    def numbers(self, criteria: str) -> list[int]:
        with self.open() as client:
            return [int(number) for number in client.search(None, criteria)[1][0].split()]


def nested(depth: int) -> bytes:
    return b"".join(b'Content-Type: multipart/mixed; boundary="b%d-"\r\n\r\n--b%d-\r\n' % (n, n) for n in range(depth))
