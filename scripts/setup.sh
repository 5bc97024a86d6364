#!/bin/sh
# Installs the named tools where they are missing: scripts/setup.sh z3 postgres
# "test" names all that the tests use. To add a tool, write a need_NAME function.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
PATH="$root/.tools/bin:$PATH"
golangci_version=v2.12.2
apt_updated=

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Takes the packages' names for apt, dnf, pacman, apk and Homebrew, in that order.
# shellcheck disable=SC2086 # One argument may name several packages.
install_package() {
	echo "setup: installing $1" >&2
	if has apt-get; then
		[ -n "$apt_updated" ] || as_root apt-get update -qq
		apt_updated=yes
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $1
	elif has dnf; then
		as_root dnf install -q -y $2
	elif has pacman; then
		as_root pacman -S --needed --noconfirm $3
	elif has apk; then
		as_root apk add -q $4
	elif has brew; then
		brew install $5
	else
		echo "setup: found none of apt-get, dnf, pacman, apk and brew; install $1 and try again" >&2
		exit 1
	fi >&2
}

need_z3() {
	has z3 || install_package z3 z3 z3 z3 z3
}

# Debian and Homebrew keep the server's programs off the PATH.
need_postgres() {
	for program in "$(command -v initdb || true)" /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb \
		/usr/libexec/postgresql*/initdb /opt/homebrew/opt/postgresql*/bin/initdb /usr/local/opt/postgresql*/bin/initdb; do
		[ ! -x "$program" ] || return 0
	done
	install_package postgresql postgresql-server postgresql postgresql postgresql@17
}

need_node() {
	has npm || install_package "nodejs npm" "nodejs npm" "nodejs npm" "nodejs npm" node
}

need_chromium() {
	has chromium || has chromium-browser || has google-chrome || [ -d "/Applications/Google Chrome.app" ] ||
		install_package chromium chromium chromium chromium google-chrome
}

# Only version 2, which the configuration needs, has the fmt command.
need_golangci_lint() {
	if ! golangci-lint fmt --help >/dev/null 2>&1; then
		echo "setup: building golangci-lint $golangci_version" >&2
		GOBIN="$root/.tools/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
	fi
}

# Compilers, Foundry and token libraries. npm's own record is the newer file after an install.
need_evm() {
	need_node
	cd "$root/tools/evm"
	[ -n "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ] || npm ci --silent >&2
	cd "$root"
}

# The SARIF schema, from its makers' package.
need_sarif_schema() {
	[ ! -s "$root/.tools/sarif-schema.json" ] || return 0
	need_node
	mkdir -p "$root/.tools"
	archive=$root/.tools/$(cd "$root/.tools" && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)
	tar -xzOf "$archive" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$root/.tools/sarif-schema.json"
	rm "$archive"
}

# llama.cpp's server, and a small chat model in its format.
need_llama() {
	mkdir -p "$root/.tools/bin"
	if ! has llama-server; then
		has micromamba || { echo "setup: install llama.cpp, or micromamba to fetch it with, and try again" >&2 && exit 1; }
		micromamba create -q -y -p "$root/.tools/llama" -c conda-forge 'llama.cpp=*=cpu*' >&2
		ln -sf ../llama/bin/llama-server "$root/.tools/bin/"
	fi
	[ ! -s "$root/.tools/SmolLM2-135M-Instruct.gguf" ] || return 0
	python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv python3 python python3 python
	python3 -m venv "$root/.tools/python"
	"$root/.tools/python/bin/pip" install -q -r "$root/tools/llama/requirements.txt" >&2
	"$root/.tools/python/bin/python" "$root/tools/llama/to_gguf.py" HuggingFaceTB/SmolLM2-135M-Instruct "$root/.tools/SmolLM2-135M-Instruct.gguf"
}

need_test() {
	need_sarif_schema
	need_evm
	need_z3
	need_postgres
	need_chromium
}

for tool in "$@"; do
	"need_$(echo "$tool" | tr - _)"
done
