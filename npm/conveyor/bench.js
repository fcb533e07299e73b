// Measures the package, after `node build.js`: a frame, a new game, and memory over many games.

import { conveyorHint, createConveyorSort, generateConveyorSort } from "./src/index.js";

/** @import {ConveyorSortConfig} from "./types/index.js" */

/** Times `advance` and `state` in each frame at 60 a second, with as many riders as the hint allows. @param {ConveyorSortConfig} config */
function frames(config) {
  const times = [];
  let game = createConveyorSort(config);
  while (times.length < 40_000) {
    const hint = times.length % 15 === 0 || !game.busy ? conveyorHint(game) : null;
    if (hint) game.launch(hint.id);
    const start = performance.now();
    game.advance(1 / 60);
    const { status } = game.state;
    times.push(performance.now() - start);
    if (status !== "playing" || (!hint && !game.busy && !conveyorHint(game))) game = createConveyorSort(config);
  }
  const mean = times.reduce((a, b) => a + b) / times.length;
  times.sort((a, b) => a - b);
  return `mean ${mean.toFixed(3)} ms, 99th percentile ${times[times.length * 0.99].toFixed(3)} ms`;
}

for (const [side, colors] of [
  [20, 4],
  [32, 8],
  [64, 12],
]) {
  console.log(`a frame at ${side} × ${side}: ${frames(generateConveyorSort({ seed: 1, width: side, height: side, colors }).config)}`);
}

const { config, solution } = generateConveyorSort({ seed: 1 });
const start = performance.now();
for (let games = 1; games <= 10_000; games++) {
  const game = createConveyorSort(config);
  for (const id of solution) {
    game.launch(id);
    game.advance(10);
  }
  if (games % 2000 === 0 || games === 500) {
    const each = ((performance.now() - start) / games).toFixed(1);
    console.log(`${games} games, ${each} ms each: the process holds ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MiB`);
  }
}
