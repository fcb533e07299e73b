// What is wrong with a draft's links, by where the shooters stand. The rules in Go have the last word.

import { count } from "../../frame/dom.js";

/** @import {Config} from "./view.js" */

/** @typedef {{id: string, link?: string, column: number, depth: number}} Placed */
/** @typedef {{title: string, words: string, ids: string[]}} Fault the ids are of the shooters to mark */

/** @param {Placed} shooter */
const placeOf = ({ column, depth }) => `column ${column + 1}, place ${depth + 1}`;
/** @param {Placed[]} shooters */
const idsOf = (shooters) => shooters.map(({ id }) => id);

/**
 * Takes away all who could ever go. Each front that is left is linked to a shooter behind another, so they make a ring.
 * @type {(columns: Placed[][], partyOf: (shooter: Placed) => Placed[]) => Fault | undefined}
 */
function crossing(columns, partyOf) {
  const gone = columns.map(() => 0);
  const fronts = () => columns.flatMap((column, i) => column[gone[i]] ?? []);
  const heldBack = (/** @type {Placed} */ front) => partyOf(front).find(({ column, depth }) => depth !== gone[column]);
  const nextFree = () => fronts().find((front) => !heldBack(front));
  for (let free = nextFree(); free; free = nextFree()) for (const { column } of partyOf(free)) gone[column]++;

  /** @type {[front: Placed, partner: Placed][]} */
  const waits = [];
  let [front] = fronts();
  if (!front) return undefined;
  while (!waits.some(([seen]) => seen === front)) {
    const partner = /** @type {Placed} */ (heldBack(front));
    waits.push([front, partner]);
    front = columns[partner.column][gone[partner.column]];
  }
  const ring = waits.slice(waits.findIndex(([seen]) => seen === front));
  const pairs = ring.map(([front, partner]) => `${placeOf(front)} is linked to ${placeOf(partner)}`).join(", and ");
  const words = `The shooter in ${pairs}. Each link waits behind another, so none can go. Move or unlink one that is marked.`;
  return { title: "The links cross", words, ids: idsOf(ring.flat()) };
}

/** @type {(config: Config) => Fault | undefined} */
export function linkFault({ columns, trays = 5 }) {
  const placed = columns.map((shooters, column) => shooters.map(({ id, link }, depth) => ({ id, link, column, depth })));
  /** @type {Map<string, Placed[]>} */
  const parties = new Map();
  for (const shooter of placed.flat()) {
    if (shooter.link) parties.set(shooter.link, [...(parties.get(shooter.link) ?? []), shooter]);
  }
  for (const party of parties.values()) {
    const second = party.findIndex(({ column }, i) => column === party[i - 1]?.column);
    if (second >= 0) {
      const [a, b] = party.slice(second - 1);
      const words = `The shooters in ${placeOf(a)} and place ${b.depth + 1} are linked. Move one to another column, or unlink it.`;
      return { title: "A link is twice in one column", words, ids: idsOf([a, b]) };
    }
    if (party.length > trays) {
      const words = `The ${party.length} shooters in ${party.map(placeOf).join("; ")} go together, but the level has ${count(trays, "tray")}. Unlink one, or raise Trays.`;
      return { title: "A link needs more trays", words, ids: idsOf(party) };
    }
  }
  return crossing(placed, (shooter) => parties.get(shooter.link ?? "") ?? [shooter]);
}
