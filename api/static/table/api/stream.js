// A match's Server-Sent Events. EventSource cannot send the token, and it is the token that
// keeps a waiting match alive, so the stream is read with fetch().

import { backoff, sleep } from "../lib/time.js";
import { open, path, Problem, report } from "./client.js";

const SILENCE_MS = 25_000; // The server sends a heartbeat every 10 seconds.
const PROMPT_MS = 2000;

export const isOver = (match) => match.status === "finished" || match.status === "aborted";

export class MatchStream {
  seq = 0;
  #connection;

  constructor(matchId, signal) {
    this.matchId = matchId;
    this.signal = signal;
  }

  /** Give `onBatch(events, match)` every event once, in order, until the match is over. */
  async follow(onBatch) {
    for (let failures = 0; !this.signal.aborted; failures++) {
      let wait = 0;
      try {
        for await (const [events, match] of this.#batches()) {
          failures = 0;
          this.seq = match.seq;
          onBatch(events, match);
          if (isOver(match)) return;
        }
      } catch (error) {
        if (this.signal.aborted) return;
        if (error instanceof Problem && error.status < 429) throw error;
        wait = (error.retryAfter ?? 0) * 1000;
        report("retrying");
      }
      await sleep(Math.max(wait, backoff(failures)), this.signal);
    }
  }

  /** The match is known to have reached `seq`. A stream that does not say so soon is dead. */
  expect(seq) {
    setTimeout(() => this.seq < seq && this.#connection.abort(), PROMPT_MS);
  }

  // A batch that is cut before its Match is dropped, and comes again whole on resuming.
  async *#batches() {
    const connection = (this.#connection = new AbortController());
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      heard();
      const url = path`matches/${this.matchId}/stream/?after=${this.seq}`;
      const response = await open(url, {
        signal: AbortSignal.any([this.signal, connection.signal]),
      });
      let events = [];
      for await (const { event, data } of messages(response.body, heard)) {
        if (!data) continue;
        if (!event) events.push(JSON.parse(data));
        if (event === "match") {
          yield [events, JSON.parse(data)];
          events = [];
        }
      }
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }
}

async function* messages(body, heard) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      yield Object.fromEntries(block.split("\n").map((field) => field.split(/: ?(.*)/s)));
    }
  }
}
