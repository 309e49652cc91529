// The calls about positions. They store nothing, so each is safe to repeat.

import { act, get, path } from "../api/client.js";
import { ensurePlayer } from "../api/entry.js";
import { sleep } from "../lib/time.js";

const RETRY_AFTER_MS = 1000;

export async function evaluate(position, signal, depth = "quick") {
  await ensurePlayer();
  for (;;) {
    const answer = await act("positions/evaluation/", { position, depth }, { signal });
    if (answer.status !== "pending") return answer;
    await sleep(RETRY_AFTER_MS, signal);
  }
}

/** `choice` is `{move}` or `{bot}`. */
export const playFrom = (position, choice, signal) =>
  act("positions/moves/", { position, ...choice }, { signal });

export async function hintAt(id, ply, signal) {
  await ensurePlayer();
  return get(path`matches/${id}/hint/?ply=${ply}`, { signal });
}

/** The player's mistakes, a page at a time. A page can be empty and still not be the last. */
export async function* myMistakes(signal) {
  for (let query = ""; query !== null;) {
    const { results, next } = await get(`me/mistakes/${query}`, { signal });
    yield* results;
    query = next && new URL(next).search;
  }
}
