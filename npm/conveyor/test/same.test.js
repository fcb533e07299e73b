// Holds the package to games that record/main.go played in Go.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as kit from "playfield-conveyor";

const games = readFileSync(new URL("recorded.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// The last bits of a sine differ between processors.
const roughly = (point) =>
  JSON.stringify(point, (_, value) => (typeof value === "number" ? value.toFixed(9).replace("-0.000000000", "0.000000000") : value));

test("levels, hint play and solutions are Go's", () => {
  for (const { options, level, play, solve } of games) {
    assert.deepEqual(kit.generateConveyorSort(options), level);
    assert.deepEqual(kit.playConveyor(level.config), play);
    assert.deepEqual(kit.solveConveyor(level.config, { positions: 500 }), solve);
    assert.equal(kit.replayConveyor(level.config, level.solution).benchPeak, level.benchPeak);
  }
});

test("random play is Go's, with more games under way than Go holds at once", () => {
  assert.ok(games.length > 100);
  const sorts = games.map(({ config }) => kit.createConveyorSort(config));
  const seen = new Set();
  for (let from = 0; games.some(({ calls }) => from < calls.length); from += 40) {
    for (const [i, sort] of sorts.entries()) {
      for (const { name, args, result } of games[i].calls.slice(from, from + 40)) {
        const got = (name === "conveyorHint" ? kit.conveyorHint(sort) : args ? sort[name](...args) : sort[name]) ?? null;
        const same = name.startsWith("point") ? roughly : (value) => value;
        assert.deepEqual({ game: i, name, args, result: same(got) }, { game: i, name, args, result: same(result) });
        for (const event of got?.events ?? (name === "advance" ? got : [])) seen.add(event.type);
      }
    }
  }
  assert.deepEqual([...seen].sort(), ["continued", "entered", "launched", "lost", "returned", "shot", "spent", "won"]);
});
