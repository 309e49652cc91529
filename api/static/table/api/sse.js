// Server-Sent Events. EventSource cannot send the token, so they are read with fetch().

import { open, Problem } from "./client.js";

export const SILENCE_MS = 25_000; // The server sends a heartbeat every 10 seconds.

/** Whether connecting again would get the same answer. */
export const isFinal = (error) =>
  error instanceof Problem && error.status >= 400 && error.status < 429;

/** The messages of one connection, as `{ event, data }`. A heartbeat has neither. */
export async function* messagesFrom(url, signal) {
  const connection = new AbortController();
  let watchdog;
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
  };
  try {
    heard();
    const { body } = await open(url, { signal: AbortSignal.any([signal, connection.signal]) });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heard();
      const blocks = (rest + chunk.value).split("\n\n");
      rest = blocks.pop();
      yield* blocks.map(parse);
    }
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}

function parse(block) {
  const fields = block.split("\n").map((field) => field.split(/: ?(.*)/s));
  const { event, data } = Object.fromEntries(fields);
  return { event, data: data && JSON.parse(data) };
}
