#!/usr/bin/env bash
# Times a confined round robin of light Python bots at 4 games a pair, and gives our own peak memory.
# usage: bench/tournament.sh PLAYFIELD [BOTS]
set -euo pipefail
playfield=$1 bots=${2:-40}
sources=$(dirname "$0")/../internal/contest/codeclash/testdata/bots
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/class"
kinds=(keeper banker)
for n in $(seq "$bots"); do
  { cat "$sources/${kinds[n % 2]}/main.py"; echo "# entry $n"; } > "$work/class/bot$n.py"
done

SECONDS=0
"$playfield" tournament paintvolley "$work/class" --games-per-pair 4 --out "$work/out" > "$work/standings" &
pid=$!
while peak_now=$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$pid/status" 2>/dev/null) && [ -n "$peak_now" ]; do
  peak=$peak_now
  sleep 0.2
done
wait "$pid"
echo "$(tail -n 1 "$work/standings" | cut -d. -f1) in $SECONDS s; peak memory $peak MB; $(grep -c ' in [0-9]' "$work/standings" || true) bots had faults"
