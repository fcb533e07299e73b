#!/usr/bin/env bash
# Times a confined round robin of light Python bots at 4 games a pair, and gives our own peak memory. Entries join four
# at a time, and the programs take turns at each step, so that a machine whose speed drifts treats them alike.
# usage: [BOTS=40] bench/tournament.sh PLAYFIELD...
set -euo pipefail
sources=$(dirname "$0")/../internal/contest/codeclash/testdata/bots
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/class"
kinds=(keeper banker) programs=("$@") spent=("${@/*/0}") peak=("${@/*/0}")
for n in $(seq "${BOTS:-40}"); do
  { cat "$sources/${kinds[n % 2]}/main.py"; echo "# entry $n"; } > "$work/class/bot$n.py"
  ((n % 4 == 0 || n == ${BOTS:-40})) || continue
  for i in "${!programs[@]}"; do
    began=${EPOCHREALTIME/[.,]/}
    "${programs[i]}" tournament paintvolley "$work/class" --games-per-pair 4 --out "$work/out$i" > "$work/standings$i" 2>/dev/null &
    while now=$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$!/status" 2>/dev/null) && [ -n "$now" ]; do
      peak[i]=$((now > peak[i] ? now : peak[i]))
      sleep 0.2
    done
    wait $!
    spent[i]=$((spent[i] + ${EPOCHREALTIME/[.,]/} - began))
  done
done
for i in "${!programs[@]}"; do
  echo "${programs[i]}: $(tail -n 1 "$work/standings$i" | cut -d. -f1) in $((spent[i] / 1000000)) s; peak memory ${peak[i]} MB; faults:"
  grep -h '^tick' "$work/out$i"/logs/* || echo none
done
