#!/usr/bin/env bash
# The GitHub Action's scan: SARIF to a file, and Markdown to the job's summary.
set -euo pipefail

scan=("$1" scan)
[ -z "${INPUT_FAIL_ON:-}" ] || scan+=("--fail-on=$INPUT_FAIL_ON")
[ -z "${INPUT_ALLOW_UNDECIDED:-}" ] || scan+=("--allow-undecided=$INPUT_ALLOW_UNDECIDED")
[ -z "${INPUT_BASELINE:-}" ] || scan+=("--baseline=$INPUT_BASELINE")

paths=()
while read -r path; do
	[ -z "$path" ] || paths+=("$path")
done <<<"${INPUT_PATHS//$'\r'/}"

# Errors quote source, which the runner must not take for its own commands.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume" >&2
status=0
"${scan[@]}" --format=sarif -- "${paths[@]}" >"$INPUT_SARIF_FILE" || status=$?
"${scan[@]}" --format=markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
echo "::$resume::" >&2

[ "$status" -eq 0 ] || echo "::error::SymExplainer ended with status $status; the report is in the job's summary" >&2
exit "$status"
