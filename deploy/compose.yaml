# Settings and secrets go in deploy/.env. See docs/service.md.
name: symexplainer

x-symexplainer: &symexplainer
  build: {context: .., dockerfile: deploy/Dockerfile}
  env_file:
    - {path: .env, required: false}
  environment:
    DATABASE_URL: postgres://symexplainer@postgres/symexplainer
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}
    SYMEXPLAINER_CHAINS: /etc/symexplainer/chains.json
  configs:
    - {source: chains, target: /etc/symexplainer/chains.json}
  depends_on:
    postgres: {condition: service_healthy}
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *symexplainer
    command: [serve, --jobs=0]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/data"]

  worker:
    <<: *symexplainer
    command: [worker]

  postgres:
    image: postgres:15
    command: [postgres, -c, shared_buffers=512MB, -c, random_page_cost=1.1, -c, work_mem=16MB, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: symexplainer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # While the image prepares the database it listens on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=symexplainer]
      interval: 2s
      retries: 30
    restart: unless-stopped

configs:
  chains: {file: chains.json}

volumes:
  data:
  postgres:
