#!/usr/bin/env bash
# Writes the games, the editors and the viewer as plain files, for any web host. It needs only Go.
# usage: scripts/site.sh DIR
set -euo pipefail
[ $# -eq 1 ] && [ -n "$1" ] && [ "${1#-}" = "$1" ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
if [ -e "$1/index.html" ] && [ ! -e "$1/static/play.wasm" ]; then
  echo "$1 holds another site's index.html; choose a new folder, or one that this script wrote" >&2
  exit 2
fi
mkdir -p "$1"
out=$(CDPATH='' cd "$1" && pwd)
cd "$(dirname "$0")/.."

go run ./cmd/site "$out"
cp LICENSE "$out/LICENSE.txt"
GOOS=js GOARCH=wasm scripts/notices.sh ./cmd/wasm > "$out/THIRD-PARTY.txt"
echo "Wrote the site in $1. To try it: python3 -m http.server --directory $1"
