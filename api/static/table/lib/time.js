/** Whether a match or a tournament has turns of under an hour, so that its players stay at it. */
export const isQuick = ({ turn_seconds }) => turn_seconds < 3600;

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}

/** Run `task` every `ms` while the page is in view, until `signal` aborts. Failures are skipped. */
export async function poll(ms, signal, task) {
  for (await sleep(ms, signal); !signal.aborted; await sleep(ms, signal)) {
    if (!document.hidden) await task().catch(() => {});
  }
}

/** Grows with each attempt, and is spread out so that clients do not all return at once. */
export const backoff = (attempt) =>
  Math.min(300 * 2 ** attempt, 3000) * (0.6 + Math.random() * 0.4);
