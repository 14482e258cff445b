# docs/deployment.md explains this file. Put a proxy that speaks HTTPS in front of port 8000.
name: sense-annotator

x-app: &app
  image: sense-annotator
  pull_policy: never
  init: true
  restart: unless-stopped
  environment:
    ANNOTATOR_URL: ${ANNOTATOR_URL:?the address that people open, such as https://senses.example.org}
    ANNOTATOR_SECRET_KEY: ${ANNOTATOR_SECRET_KEY:?50 or more random characters}
    DATABASE_URL: postgres://annotator:${POSTGRES_PASSWORD:?random letters and digits}@postgres/annotator
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *app
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [annotator, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *app
    command: [annotator, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *app
    command: [annotator, worker, --queue, default]
    healthcheck:
      test: [CMD, annotator, alive, default]

  slow-worker:
    <<: *app
    command: [annotator, worker, --queue, slow]
    healthcheck:
      test: [CMD, annotator, alive, slow]

  scheduler:
    <<: *app
    command: [annotator, scheduler]
    healthcheck:
      test: [CMD, annotator, alive, scheduler]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: annotator
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, annotator]
      interval: 5s

  # It only wakes workers, so it needs no volume.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
