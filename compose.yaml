# A server, two workers and PostgreSQL. Like the Dockerfile, this has not been run by the project's own checks.
# Put SHEAF_SECRET_KEY and POSTGRES_PASSWORD (letters and digits) in a file named .env, then: docker compose up
x-sheaf: &sheaf
  build: .
  init: true
  restart: unless-stopped
  environment:
    SHEAF_DATABASE_URL: postgres://sheaf:${POSTGRES_PASSWORD:?}@postgres/sheaf
    SHEAF_SECRET_KEY: ${SHEAF_SECRET_KEY:?}
    SHEAF_PUBLIC_URL: ${SHEAF_PUBLIC_URL:-http://localhost:4800}
  volumes:
    - files:/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  server:
    <<: *sheaf
    ports:
      - 127.0.0.1:4800:4800
  worker:
    <<: *sheaf
    command: worker
    deploy:
      replicas: 2
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sheaf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U sheaf
      interval: 2s
      retries: 30

volumes:
  files:
  database:
