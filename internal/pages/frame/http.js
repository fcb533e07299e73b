// The app's JSON routes.

const BUSY_TRIES = 4;

/**
 * Asks again, a few times, when the server says that it is busy.
 * @param {string} url
 * @param {RequestInit} [request]
 */
export async function fetchJSON(url, request) {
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
