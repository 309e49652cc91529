# The clustered form. Put SECRET_KEY and POSTGRES_PASSWORD in .env: see docs/deployment.md.
name: sushi-roll

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://sushi@postgres:5432/sushi
    # Apart from the URL, so that a password may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    SUSHI_BEAT_FILE: /tmp/beat
  env_file:
    - path: .env
      required: false
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-worker-health: &worker-health
  test: ["CMD-SHELL", "celery -A config inspect ping --destination celery@$$HOSTNAME --timeout 10"]
  interval: 60s
  timeout: 30s
  start_period: 20s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    # A process that hangs in mid-move must not keep its match locked for good.
    command:
      - postgres
      - --idle_in_transaction_session_timeout=30s
      - --max_connections=${POSTGRES_MAX_CONNECTIONS:-100}
    environment:
      POSTGRES_USER: sushi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "sushi"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to survive it.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

  migrate:
    <<: *app
    restart: "no"
    command: sushi-roll migrate --no-input
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: sushi-roll serve --host 0.0.0.0 --port 8000
    ports:
      - ${SUSHI_PUBLISH:-127.0.0.1:8000}:8000
    stop_grace_period: 15s
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
      interval: 10s
      start_period: 20s

  # Each worker is one process, to save memory. For more cores, scale the service.
  worker:
    <<: *app
    command: celery -A config worker --queues default --pool threads --concurrency 2
    healthcheck: *worker-health

  thinker:
    <<: *app
    command: celery -A config worker --queues thinking --pool solo --concurrency 1 --prefetch-multiplier 1
    healthcheck: *worker-health

  beat:
    <<: *app
    command: celery -A config beat
    healthcheck:
      test: ["CMD-SHELL", "find $$SUSHI_BEAT_FILE -newermt '10 seconds ago' | grep -q ."]
      interval: 30s
      start_period: 20s

volumes:
  database:
