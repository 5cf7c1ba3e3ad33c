import subprocess

from tests.live.waiting import eventually, free_port, is_listening
from tests.needs import program

PUBLISH = "from zatre_site.celery import app; app.send_task('games.tasks.sweep', retry=False)"


def test_rediss_checks_the_certificate_and_the_name(new_site, tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *f"{request} {names}".split()], cwd=tmp_path, check=True, capture_output=True)
    port, authority = free_port(), str(tmp_path / "cert.pem")
    flags = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-cert-file cert.pem --tls-key-file key.pem"

    def publish(host, query=""):
        site = new_site(REDIS_URL=f"rediss://{host}:{port}/0{query}")
        return site.run("shell", "--no-imports", "--command", PUBLISH)

    command = [program("redis-server"), *flags.split(), "--tls-auth-clients", "no"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as redis:
        try:
            eventually(lambda: is_listening(port), "Redis")
            assert "CERTIFICATE_VERIFY_FAILED" in publish("127.0.0.1").stderr
            assert "mismatch" in publish("localhost", f"?ssl_ca_certs={authority}").stderr
            assert publish("127.0.0.1", f"?ssl_ca_certs={authority}").returncode == 0
        finally:
            redis.kill()
