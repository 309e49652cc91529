// One address for a match's whole life: its waiting room, its table, and its result.

import { get, path } from "../api/client.js";
import { mySeat } from "../api/session.js";
import { MatchStream } from "../api/stream.js";
import { Chat } from "../game/chat.js";
import { liveTable } from "../game/live-table.js";
import { narrate } from "../game/narrate.js";
import { Playback } from "../game/playback.js";
import { result } from "../game/result.js";
import { roundScores } from "../game/scores.js";
import { waitingRoom } from "../game/waiting-room.js";
import { fill, h } from "../lib/dom.js";
import { isQuick, sleep } from "../lib/time.js";
import { returnToTournament } from "../tournament/escort.js";
import { closeButton, closeDialogs, showDialog } from "../ui/dialog.js";
import { complain } from "../ui/notices.js";

const VIEWS = { waiting: waitingRoom, playing: liveTable, finished: result, aborted: result };
const SCORES_SHOWN_MS = 8000;
const SHARE_OF_A_TURN = 0.15;
const SPOKEN_LINES = 8;

export async function matchScreen(signal, id) {
  const match = await get(path`matches/${id}/`, { signal });
  const element = h("div");
  const spoken = h("div.unseen", { role: "log" });
  const stream = new MatchStream(id, signal);
  const playback = new Playback(match, { element, draw, announce, roundScored }, signal);
  const chat = new Chat(signal);
  let status, view;

  function draw() {
    const { typing } = chat;
    if (status !== playback.table.status) {
      if (status === "playing") returnToTournament(playback.table, signal);
      status = playback.table.status;
      view = VIEWS[status](playback, stream);
      closeDialogs();
      fill(element, view.element);
      element.closest("main")?.focus();
    }
    view.draw();
    chat.draw(playback.table, view.element, typing);
  }

  function announce(event) {
    const line = narrate(playback.table, event, mySeat(playback.table));
    if (line) spoken.append(h("p", line));
    if (spoken.children.length > SPOKEN_LINES) spoken.firstChild.remove();
  }

  /** The table waits behind the scores, unless a clock is running or the viewer only watches. */
  async function roundScored(event) {
    const { table } = playback;
    closeDialogs();
    const { close, closed } = showDialog(`Round ${event.round} scores`, (close) => [
      roundScores(table, event),
      h("div.buttons", closeButton("Continue", close)),
    ]);
    closed.then(() => signal.aborted || draw());
    if (mySeat(table) !== null && !isQuick(table)) return closed;
    sleep(Math.min(SCORES_SHOWN_MS, table.turn_seconds * 1000 * SHARE_OF_A_TURN), signal).then(() =>
      close(),
    );
    if (playback.latest.result) return closed;
  }

  draw();
  if (status === "waiting" || status === "playing") {
    stream.follow((events, latest) => playback.add(events, latest)).catch(complain);
  }
  return [element, spoken];
}
