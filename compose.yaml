# Put HAROCUE_URL and POSTGRES_PASSWORD in a file named .env, then see docs/operating.md.
x-harocue: &harocue
  image: harocue
  pull_policy: never # `web` builds it
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://harocue@postgres/harocue
    PGPASSWORD: ${POSTGRES_PASSWORD:?} # outside the URL, so that it may hold any character
    CELERY_BROKER_URL: redis://redis/0
    FORWARDED_ALLOW_IPS: "*" # only the proxy can reach the web processes
  volumes: [data:/data, models:/models]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${HAROCUE_URL:?} --to web:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  web:
    <<: *harocue
    build: .
    pull_policy: build
    deploy: { replicas: 2 }

  judge:
    <<: *harocue
    command: celery --app harocue_site worker --pool threads --concurrency 3 --queues judging,asking,drills

  worker:
    <<: *harocue
    command: celery --app harocue_site worker --pool threads --concurrency 4 --exclude-queues judging,asking,drills

  beat:
    <<: *harocue
    command: celery --app harocue_site beat

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: harocue
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username harocue
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped
    # Rows in PostgreSQL say what is owed, so Redis keeps nothing on disk.
    command: ["redis-server", "--save", ""]

volumes:
  certificates:
  data:
  database:
  models:
