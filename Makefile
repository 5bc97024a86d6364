# `make run`, `make test` and `make serve` set up what they need. Only Go and make must be there.

GO ?= go
DIR ?= examples
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
BUILD_FLAGS := -trimpath -ldflags '-s -w -X symexplainer/internal/cli.stampedVersion=$(VERSION)'

# scripts/setup.sh puts the tools that it fetches here.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: build run test serve install lint generate bench bench-service test-kills test-llm proofs fixes evm-diff mutants clean

build:
	CGO_ENABLED=0 $(GO) build $(BUILD_FLAGS) -o bin/symexplainer ./cmd/symexplainer

# The example breaks a rule, so status 1 is its success.
run: build
	@scripts/setup.sh z3
	bin/symexplainer scan examples/Lantern.sol || test $$? -eq 1

test:
	@scripts/setup.sh test
	$(GO) test ./...

serve: build
	@scripts/setup.sh z3 postgres
	bin/symexplainer serve

install:
	@scripts/setup.sh z3 postgres
	CGO_ENABLED=0 $(GO) install $(BUILD_FLAGS) ./cmd/symexplainer
	@echo "installed $$($(GO) list -f '{{.Target}}' ./cmd/symexplainer)"

lint:
	@scripts/setup.sh golangci-lint
	$(GO) vet ./...
	golangci-lint run ./...

generate:
	$(GO) generate ./...

bench: build
	@scripts/setup.sh z3
	$(GO) run ./tools/bench $(BENCH_FLAGS) "$(DIR)"

# Reads with a million findings stored, and what a POST costs above its analysis.
bench-service:
	@scripts/setup.sh z3 postgres
	$(GO) test ./internal/server -run '^$$' -bench . -benchtime 1x -timeout 1h

# The crash test of `make test`, with 1,000 scans and the default lease.
test-kills:
	@scripts/setup.sh z3 postgres
	$(GO) test ./internal/server -run TestKills -v -count 1 -timeout 1h -kill.scans 1000 -kill.lease 30s

# Every use of a model, on llama.cpp with a small one, or on the one that SYMEXPLAINER_LLM_MODEL names.
test-llm:
	@scripts/setup.sh z3 $(if $(SYMEXPLAINER_LLM_MODEL),,llama)
	$(GO) test -tags llm ./internal/cli -run TestARealModel -v -count 1 -timeout 1h

# Both use the offline forge of tools/evm. SAMPLE=N takes N files at random.
proofs fixes:
	@scripts/setup.sh z3 evm
	PATH="$(CURDIR)/tools/evm/bin:$$PATH" $(GO) run ./tools/proofs $(if $(filter fixes,$@),-fixes) -sample $(or $(SAMPLE),0) "$(DIR)"

# Seeded calls on the replay and on go-ethereum. DIR may name several folders.
evm-diff:
	@scripts/setup.sh evm
	$(GO) test ./internal/evmdiff -run TestFolder -v -count 1 -timeout 0 -diff.sample $(or $(SAMPLE),0) -diff.dir "$(abspath $(DIR))"

mutants:
	@scripts/setup.sh z3 evm
	$(GO) test ./internal/conformance -run TestMutants -v -count 1 -mutants.all

clean:
	rm -rf bin .tools
