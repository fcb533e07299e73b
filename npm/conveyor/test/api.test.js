// What the package adds to the rules: JavaScript's own values, errors and lifetimes.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as kit from "playfield-conveyor";
import * as playOnly from "playfield-conveyor-play";

// Released programs rely on these. Add to the lists, and never take from them.
const PLAYING = `CONVEYOR_PALETTE ConveyorSort conveyorHint conveyorPoint conveyorSort conveyorTrack createConveyorSort
  pictureFromRows playConveyor replayConveyor stationLine`.split(/\s+/);
const MAKING = ["conveyorPicture", "generateConveyorSort", "solveConveyor"];

// The gold cube is behind the red one, and its shooter is in front.
const flower = (bench) => ({
  ...kit.pictureFromRows(["g", "r"], { g: "gold", r: "red" }),
  columns: [
    [
      { id: "__proto__", color: "gold", ammo: 1 },
      { id: 'petals\n"🌸', color: "red", ammo: 1 },
    ],
  ],
  track: { firing: ["bottom"] },
  bench,
});
const [heart, petals] = flower(0).columns[0].map(({ id }) => id);

test("both packages export their names", () => {
  assert.deepEqual(Object.keys(kit), [...PLAYING, ...MAKING].sort());
  assert.deepEqual(Object.keys(playOnly), PLAYING);
  assert.equal(kit.conveyorSort().conveyorSort.generateConveyorSort, kit.generateConveyorSort);
  assert.equal(new Set(kit.CONVEYOR_PALETTE).size, 12);
  assert.deepEqual(playOnly.playConveyor(flower(1)).launches, [heart, petals, heart]);
});

test("a replay reports how the level ended", () => {
  assert.deepEqual(kit.replayConveyor(flower(0), [heart, petals]), { won: false, launches: [heart], benchPeak: 0, seconds: 50 / 120 });
  assert.equal(kit.replayConveyor(flower(1), [heart, petals, heart, heart]).won, true);
  assert.throws(() => kit.replayConveyor(flower(1), [petals]), /launches\[0\].*not-at-front/);
});

test("a track gives its points and lines", () => {
  const track = kit.conveyorTrack(3, 2, { cornerGap: 0 });
  assert.deepEqual(kit.conveyorPoint(track, 1.5), { x: 1.5, y: 3, angle: 0, side: "bottom" });
  assert.deepEqual(kit.stationLine(track, track.stations[3]), [5, 4, 3]);
  assert.equal(kit.conveyorTrack(3, 2).length, 14);
});

test("a picture takes its options", () => {
  const { cells } = kit.conveyorPicture({ seed: 0, width: 9, height: 8, colors: 2, palette: ["red", "blue"], fill: false });
  assert.deepEqual([...new Set(cells.map(({ color }) => color))].sort(), ["blue", "red"]);
  assert.ok(cells.length < 72);
  assert.equal(kit.conveyorPicture({ seed: 0, width: 9, height: 8, style: "rings", fill: false }).cells.length, 72);
});

test("what is handed out is a copy, and a state goes back in", () => {
  const config = flower(1);
  const game = new kit.ConveyorSort(config);
  const start = game.state;
  config.columns.pop();
  game.config.columns.pop();
  game.state.hits.fill(0);
  assert.deepEqual([game.config, game.state.hits, Object.keys(start.ammo)], [flower(1), [1, 1], [heart, petals]]);
  game.launch(heart);
  game.advance(1);
  assert.deepEqual(game.state.bench, [heart]);
  game.restore(JSON.parse(JSON.stringify(start)));
  assert.deepEqual(game.state, start);
});

test("a value of the wrong kind is refused, or throws with its name", () => {
  const game = kit.createConveyorSort(flower(1));
  const before = game.state;
  const refusals = [game.launch(), game.pick(7), game.addBench(1.5), game.addTrays(Number.NaN), game.addBench(null)];
  assert.deepEqual(
    refusals.map(({ reason }) => reason),
    ["unknown-shooter", "unknown-shooter", "bad-count", "bad-count", "bad-count"],
  );
  assert.deepEqual([game.cellAt(0.5, 0), game.colorOf("x"), game.lap("x"), game.refusal(heart)], [null, undefined, undefined, null]);
  for (const [mistake, message] of [
    [() => game.advance(Number.NaN), /^seconds: found "NaN"/],
    [() => game.advance(), /^seconds: found nothing/],
    [() => game.advance(16.7), /^seconds: found 16.7, want a number from 0 to 10/],
    [() => game.pointAt(0, 17), /^margin/],
    [() => game.laps(["x"]), /^ids\[0\]/],
    [() => game.restore({ ...before, shots: 1 }), /^shots/],
    [() => kit.createConveyorSort(), /want an object/],
    [() => kit.createConveyorSort({ ...flower(1), speed: Number.POSITIVE_INFINITY }), /^speed: found "Infinity"/],
    [() => kit.conveyorHint({}), /^game/],
    [() => kit.conveyorTrack(3, 65), /^height/],
    [() => kit.conveyorTrack(3, 3, { gait: "top-left" }), /did you mean "gate"/],
    [() => kit.conveyorPoint({}, 1), /^track/],
    [() => kit.stationLine(game.track, { side: "top", index: 1 }), /^station.index/],
    [() => kit.pictureFromRows(["ab"], { a: "red" }), /^rows\[0\]\[1\]/],
    [() => kit.conveyorPicture({ seed: 1, width: 8, height: 8, colors: 0 }), /^colors/],
    [() => kit.conveyorPicture({ seed: 1, width: 8, height: 8, style: "dots" }), /^style/],
    [() => kit.generateConveyorSort({}), /^seed/],
    [() => kit.playConveyor(flower(1), { maxLaunches: 0 }), /^options.maxLaunches/],
  ]) {
    assert.throws(mistake, { message });
  }
  assert.deepEqual(game.state, before);
});

// As Vue does, it also wraps each extensible object that is read from it.
const watched = (value) =>
  typeof value === "object" && Object.isExtensible(value) ? new Proxy(value, { get: (...read) => watched(Reflect.get(...read)) }) : value;

test("a game plays through a Proxy", () => {
  const game = watched(kit.createConveyorSort(flower(1)));
  assert.equal(game.launch(kit.conveyorHint(game).id).valid, true);
  assert.deepEqual(game.state.staging, [heart]);
});

test("the solver names links that cross", () => {
  const columns = ["ab", "ba"].map((links, x) => [...links].map((link) => ({ id: link + x, color: "red", ammo: 1, link })));
  const { result, fault } = kit.solveConveyor({ ...kit.pictureFromRows(["r"], { r: "red" }), columns });
  assert.equal(result, "none");
  assert.match(fault, /^links cross/);
});

// It comes before the longest search, whose memory would have room for a leak.
test("games that are dropped leave nothing in the WebAssembly", () => {
  const { config } = kit.generateConveyorSort({ seed: 1, width: 32, height: 32, attempts: 1 });
  const bytesAfter = (games) => {
    for (let i = 0; i < games; i++) kit.createConveyorSort(config);
    return process.memoryUsage().external;
  };
  const [early, late] = [bytesAfter(200), bytesAfter(400)];
  assert.ok(late - early < 16e6, `${early} bytes, then ${late}`);
});

test("the longest search fits the stack", () => {
  // The stray shooter loses the level, but only after 9,000 launches.
  const reds = Array.from({ length: 9000 }, (_, i) => ({ id: `r${i}`, color: "red", ammo: 1 }));
  const cells = Array.from({ length: 10 }, (_, x) => ({ x, y: 0, color: "red", hits: 900 }));
  const config = { width: 11, height: 1, cells: [...cells, { x: 10, y: 0, color: "blue" }], bench: 0 };
  const last = [
    { id: "stray", color: "green", ammo: 1 },
    { id: "blue", color: "blue", ammo: 1 },
  ];
  assert.equal(kit.solveConveyor({ ...config, columns: [[...reds, ...last]] }).result, "none");
});

test("a game outlasts thousands made after it, and a config that is refused", () => {
  const first = kit.createConveyorSort(flower(1));
  first.launch(heart);
  first.advance(0.123);
  const state = first.state;
  for (let i = 0; i < 2000; i++) {
    kit.createConveyorSort(flower(2)).launch(heart);
    if (i < 100) assert.throws(() => kit.createConveyorSort({}));
  }
  assert.deepEqual(first.state, state);
});
