# Settings come from .env beside this file. The ports are on loopback, for the host's reverse proxy and Postfix.
name: zatre

x-zatre: &zatre
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://zatre:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}@postgres/zatre
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/var/lib/zatre
  # For a Postfix on the host, because 127.0.0.1 is the container itself.
  extra_hosts: ["host.docker.internal:host-gateway"]
  depends_on: [postgres, redis]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web:
    <<: *zatre
    command: ["web", "--host", "0.0.0.0"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 1m
  worker:
    <<: *zatre
    command: ["worker", "--queues", "celery"]
  bots:
    <<: *zatre
    command: ["worker", "--queues", "bots", "--concurrency", "2"]
  beat:
    <<: *zatre
    command: ["beat"]
  listen:
    <<: *zatre
    command: ["listen", "--host", "0.0.0.0"]
    ports: ["127.0.0.1:8025:8025"]
  fetch-mail:
    <<: *zatre
    command: ["fetch_mail"]
    profiles: [imap]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: zatre
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
  redis:
    image: redis:7
    # It holds nothing that the database does not, so it saves nothing.
    command: redis-server --save ""
    restart: unless-stopped

volumes:
  data:
  postgres:
