// One match's messages: read once, then kept up to date from the player's stream.

import { getAll, path } from "./client.js";
import { onInbox } from "./inbox.js";

export class ChatLog {
  #matchId;
  #signal;
  #onChange;
  #bySeq = new Map();
  /** An answer that was on its way must not bring these back. */
  #removed = new Set();
  #loads = 0;

  constructor(matchId, signal, onChange) {
    this.#matchId = matchId;
    this.#signal = signal;
    this.#onChange = onChange;
    const here = (react) => (data) => data.match === matchId && react(data);
    const remove = ({ seq }) => this.#removed.add(seq) && onChange();
    onInbox("chat", here(this.add.bind(this)), signal);
    onInbox("chat_removed", here(remove), signal);
    onInbox("opened", () => this.reload(), signal);
    this.reload();
  }

  /** Oldest first. */
  get messages() {
    const kept = [...this.#bySeq.values()].filter(({ seq }) => !this.#removed.has(seq));
    return kept.sort((a, b) => a.seq - b.seq);
  }

  add(message) {
    this.#bySeq.set(message.seq, message);
    this.#onChange();
  }

  /** If it fails, the connection is down, and the stream's next opening tries again. */
  async reload() {
    const [load, known] = [++this.#loads, [...this.#bySeq.keys()]];
    const url = path`matches/${this.#matchId}/chat/?limit=100`;
    const messages = await getAll(url, this.#signal).catch(() => null);
    if (!messages || load !== this.#loads) return;
    // What the stream has brought meanwhile is newer than this answer, and stays.
    for (const seq of known) this.#bySeq.delete(seq);
    for (const message of messages) this.#bySeq.set(message.seq, message);
    this.#onChange();
  }
}
