#!/usr/bin/env bash
# Plays one tournament alone and again beside four busy loops, and says if every replay and the results are the same.
# usage: bench/busy.sh PLAYFIELD
set -euo pipefail
playfield=$1
sources=$(dirname "$0")/../internal/contest/codeclash/testdata/bots
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT

# These use 70% of a move's time on one tick in 50, and 70% of their thinking time in all.
mkdir "$work/class"
for kind in keeper banker; do
  cp "$sources/$kind/main.py" "$work/class/$kind.py"
  cat "$sources/$kind/main.py" - > "$work/class/slow-$kind.py" <<'END'

import time
quick = get_action
def get_action(obs):
    began = time.process_time()
    while obs["tick"] % 50 == 0 and time.process_time() - began < 0.07:
        pass
    return quick(obs)
END
done

play() {
  SECONDS=0
  "$playfield" tournament paintvolley "$work/class" greedy --games-per-pair 2 --think-time 3s --out "$work/$1" 2>/dev/null
  echo "$1: $SECONDS s"
}
play alone
for _ in 1 2 3 4; do
  while :; do :; done &
done
play busy
diff -rq "$work/alone/replays" "$work/busy/replays" | wc -l | sed 's/$/ replays differ/' || true
cmp "$work/alone/results.json" "$work/busy/results.json" && echo "the results are the same"
