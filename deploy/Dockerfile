# From the repository's root: docker build -f deploy/Dockerfile -t symexplainer .

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=
RUN make build VERSION="$VERSION"

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl tini z3 \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /src/bin/symexplainer /usr/local/bin/
USER 10001:10001
# The image holds no Postgres, so it needs DATABASE_URL too.
ENV SYMEXPLAINER_DATA_DIR=/data SYMEXPLAINER_LISTEN=:8080 SYMEXPLAINER_PROBE_LISTEN=:8080
EXPOSE 8080
HEALTHCHECK CMD ["curl", "-fsS", "http://127.0.0.1:8080/readyz"]
# tini reaps the solvers of an analysis that was killed.
ENTRYPOINT ["tini", "--", "symexplainer"]
CMD ["serve"]
