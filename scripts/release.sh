#!/usr/bin/env bash
# Builds an archive for each system, and SHA256SUMS. The same commit and Go version give the same bytes.
# usage: scripts/release.sh DIR [SYSTEM/PROCESSOR]...
set -euo pipefail
[ $# -ge 1 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}
cd "$(dirname "$0")/.."

version=$(git describe --tags --always --dirty)
time=$(git log -1 --format=%ct)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022
export CGO_ENABLED=0 LC_ALL=C TZ=UTC

archives=()
for target in "$@"; do
  export GOOS=${target%/*} GOARCH=${target#*/}
  name=playfield-$version-$GOOS-$GOARCH
  mkdir "$work/$name"
  go build -trimpath -ldflags='-s -w' -o "$work/$name/" ./cmd/playfield
  git ls-files -z README.md LICENSE engine.py examples docs ':!docs/testdata' | xargs -0 cp --parents -t "$work/$name"
  scripts/notices.sh ./cmd/playfield > "$work/$name/THIRD-PARTY.txt"
  find "$work/$name" -exec touch -d "@$time" {} +
  if [ "$GOOS" = windows ]; then
    archives+=("$name.zip")
    (cd "$work" && python3 -m zipfile --create "$out/$name.zip" "$name")
  else
    archives+=("$name.tar.gz")
    tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -c "$name" | gzip -n > "$out/$name.tar.gz"
  fi
done
(cd "$out" && sha256sum "${archives[@]}" | tee SHA256SUMS)
