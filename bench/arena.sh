#!/usr/bin/env bash
# How long an author waits for a rank. usage: [BOTS=40] [DB=URL] bench/arena.sh PLAYFIELD
set -euo pipefail
playfield=$1 bots=${BOTS:-40} work=$(mktemp -d)
kept=(--data "$work/data" ${DB:+--db "$DB"})
"$playfield" arena serve --addr 127.0.0.1:0 "${kept[@]}" >"$work/out" &
server=$!
trap 'kill $server; wait $server; rm -rf "$work"' EXIT
until url=$(grep -o 'http://.*' "$work/out"); do kill -0 $server; sleep 0.1; done

# enter NAME CODE [FLAG] uploads the starter as a new author, with CODE run before each move. It prints the seconds that
# passed until the bot was seen to run, and until it had a rank.
enter() {
  "$playfield" init paintvolley "$work/$1" >/dev/null
  printf '\nimport random, time\nplain = get_action\ndef get_action(obs):\n    %s\n    return plain(obs)\n' "$2" >>"$work/$1/main.py"
  local code key began=$EPOCHREALTIME runs=
  code=$("$playfield" arena invite "${kept[@]}")
  key=$(curl -fsS "$url/api/arena/accounts" -d "{\"name\": \"$1\", \"invite\": \"$code\"}" | jq -r .key)
  PLAYFIELD_ARENA_KEY=$key "$playfield" arena submit paintvolley "$work/$1" --url "$url" "${@:3}" 2>&1 | while read -r line; do
    case $line in
      "it runs"*) runs=$EPOCHREALTIME ;;
      *"is ranked"*) awk -v name="$1" "BEGIN { printf \"%s: runs after %.1f s, ranked after %.1f s\n\", name, ${runs:-$EPOCHREALTIME} - $began, $EPOCHREALTIME - $began }" ;;
      *"is queued"* | *"is playing"* | *failed* | playfield:*) echo "$line" ;;
    esac
  done
}

echo "The last of $bots bots that are uploaded at once:"
for n in $(seq "$bots"); do enter "bot-$n" "if random.random() < $n / $bots: return 'NONE'" & done | tail -1
echo "Then, one at a time:"
enter light pass
enter heavy "sum(range(400_000))" # which uses up its think time
for n in 1 2 3; do enter "sleeper-$n" "time.sleep(0.05)" --no-wait >/dev/null; done
sleep 5
enter light-beside-three-sleepers pass
