// A fault in a level, in a player's words: `columns[0][1].ammo` is "the ammo of shooter 2 of column 1".

import { PALETTE } from "./look.js";

/** What each field is called. @type {Map<string, string>} */
const NAMES = new Map(
  Object.entries({
    ammo: "the ammo",
    attempts: "the number of attempts",
    bench: "the number of bench slots",
    benchPeak: "the bench peak",
    boosters: "the setting for boosts",
    burst: "the burst",
    cells: "the picture",
    color: "the colour",
    colors: "the number of colours",
    columns: "the set of columns",
    config: "the level",
    cornerGap: "the length of a corner",
    difficulty: "the difficulty",
    direction: "the belt’s direction",
    firing: "the list of sides that fire",
    format: "the file’s format",
    gate: "the gate",
    height: "the height",
    hits: "the number of hits",
    id: "the name",
    lesson: "the lesson",
    level: "the level",
    lineOfFire: "the line of fire",
    link: "the link",
    links: "the chance of links",
    oneAtATime: "the setting for one at a time",
    picture: "the picture",
    rules: "the set of rules",
    solution: "the solution",
    spacing: "the spacing",
    speed: "the speed",
    stage: "the level’s number",
    style: "the style",
    tickRate: "the number of steps a second",
    track: "the belt",
    trays: "the number of trays",
    width: "the width",
    x: "the place across",
    y: "the place down",
  }),
);

/** What an item of each list is called. */
const ITEMS = new Map(Object.entries({ cells: "cube", columns: "column", solution: "tap", firing: "firing side", ammo: "ammo count" }));

/** Faults that have a sentence of their own. @type {[RegExp, (place: string, ...found: string[]) => string][]} */
const FAULTS = [
  [/^found .* twice in one column, want/s, (place) => `${owner(place)} is linked to another in its column, but each needs its own`],
  [
    /^found (\d+) shooters linked as .*, want at most (\d+)/s,
    (place, linked, trays) => `${owner(place)} makes a link of ${linked}, but the trays carry only ${trays}`,
  ],
  [/^found .* again, want an id/s, (place) => `${owner(place)} has the same name as another shooter`],
  [/^found a second cube at/, (place) => `${place} is on the same cell as another`],
  [
    /^found (\d+) ammo of colour "(.*)", want at least (\d+)/s,
    (_, ammo, color, hits) => `the ${PALETTE.get(color) ?? color} shooters have ${ammo} ammo, but their cubes take ${hits}`,
  ],
  [/^found it beside (level|boosters|other options)/, (place, other) => `${place} cannot be given with ${NAMES.get(other) ?? other}`],
  [/^found (?:nothing|null), want/, (place) => `${place} is missing`],
  [/^found (.*), want (.*)$/s, (place, found, wanted) => `${place} is ${found}, but must be ${wanted.replace(/^a string/, "a text")}`],
  [/^unknown field (.*?); the fields are/s, (place, field) => `${place} has a setting that Conveyor does not know: ${field}`],
];

/** "Shooter 2 of column 1", from "the link of shooter 2 of column 1". @param {string} place */
const owner = (place) => place.replace(/^the \w+ of /, "");

/** The words for a path, or undefined if it is not one of a level's. @param {string} path */
function placeOf(path) {
  const steps = path.split(".").map((step) => {
    const [name, first, second] = step.split(/[[\]]+/);
    if (!first || !ITEMS.has(name)) return { words: NAMES.get(name), item: false };
    return { words: `${second ? `shooter ${Number(second) + 1} of ` : ""}${ITEMS.get(name)} ${Number(first) + 1}`, item: true };
  });
  const [last, before] = steps.toReversed();
  return last.words && before?.item ? `${last.words} of ${before.words}` : last.words;
}

/**
 * Any message that is not about a level comes back as it is.
 * @param {string} message
 */
export default function reword(message) {
  if (message.startsWith("links cross")) {
    const columns = [...message.matchAll(/" in column (\d+)/g)].map(([, column]) => column).sort((a, b) => Number(a) - Number(b));
    return `The links in columns ${new Intl.ListFormat("en").format(columns)} cross: each waits behind another, so none can ever go.`;
  }
  const [, path = "level", fault = message] = message.match(/^([\w.[\]]+): (.*)$/s) ?? [];
  const place = placeOf(path);
  const known = FAULTS.find(([form]) => form.test(fault));
  if (!place || (!known && fault === message)) return message;
  const words = known ? known[1](place, ...(fault.match(known[0]) ?? []).slice(1)) : `${place}: ${fault}`;
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}
