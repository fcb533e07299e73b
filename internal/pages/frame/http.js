// The app's JSON routes.

import { onSite, root } from "./place.js";
import { ask } from "./worker.js";

const BUSY_TRIES = 4;

/**
 * Asks again, a few times, when the server says that it is busy.
 * @param {string} route as "app/home"
 * @param {{body?: Blob, signal?: AbortSignal}} [how]
 */
export async function fetchJSON(route, how = {}) {
  if (onSite) return ask(route, how);
  const [url, request] = [root + route, { ...how, method: how.body ? "POST" : "GET" }];
  let response = await fetch(url, request);
  for (let tries = 1; tries < BUSY_TRIES && response.headers.has("Retry-After"); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * tries * (0.5 + Math.random())));
    response = await fetch(url, request);
  }
  if (!response.ok) {
    const ours = response.headers.get("Content-Type")?.startsWith("text/plain"); // a proxy answers with a page
    throw new Error(ours ? await response.text() : `the server answered ${response.status} ${response.statusText}`);
  }
  const answer = await response.json();
  if (answer.problem) throw new Error(answer.problem);
  return answer;
}
