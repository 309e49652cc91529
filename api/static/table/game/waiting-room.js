import { act, path } from "../api/client.js";
import { join } from "../api/entry.js";
import { hasAccount, isInvited, me, mySeat } from "../api/session.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { go, setTitle } from "../lib/links.js";
import { recall } from "../lib/storage.js";
import { button } from "../ui/forms.js";
import { settingsText } from "../ui/match-list.js";
import { notify } from "../ui/notices.js";
import { seatLabel } from "../ui/people.js";

const KEPT_OPEN_BELOW_SECONDS = 3600;

export function waitingRoom(playback) {
  const element = h("section.card.narrow.stack");

  function draw() {
    const match = playback.latest;
    if (match.status !== "waiting") return;
    const seated = mySeat(match) !== null;
    const missing = match.seats.filter((seat) => !seat.player).length;
    setTitle("Waiting for players");
    fill(
      element,
      h("h1", seated ? `Waiting for ${count(missing, "more player")}` : "A table is waiting"),
      h("p.quiet", settingsText(match)),
      h(
        "ul.chairs",
        match.seats.map((seat) => chair(match, seat)),
      ),
      seated ? forPlayers(match) : forVisitors(match),
    );
  }

  return { element, draw };
}

function chair(match, seat) {
  if (seat.player) return h("li", seatLabel(match, seat.seat));
  return h("li.open", seat.held_for ? ["Kept for ", h("bdi", seat.held_for)] : "Open seat");
}

const hasOpenSeat = (match) => match.seats.some((seat) => !seat.player && !seat.held_for);

function forPlayers(match) {
  const link = h("input", {
    id: "invitation",
    readonly: true,
    value: location.href,
    "data-key": "link",
  });
  const bot = recall("opponents")?.bot ?? "easy";
  const addBots = () => act(path`matches/${match.id}/bots/`, { bots: [bot] });
  const mayAddBots = match.creator_id === me().id && hasOpenSeat(match);
  const quick = match.turn_seconds < KEPT_OPEN_BELOW_SECONDS;
  return [
    h(
      "div.field",
      h("label", { for: "invitation" }, "Invitation link"),
      h(
        "div.joined",
        link,
        button("Copy", () => copy(link), { class: "primary", "data-key": "copy" }),
      ),
      h(
        "p.quiet",
        `The match starts when the table is full. ${quick ? "Keep this page open." : "You can come back later."}`,
      ),
    ),
    h(
      "div.buttons",
      button("Leave", () => walkAway(match, "leave"), { class: "plain", "data-key": "leave" }),
      mayAddBots && button(`Fill with ${bot} bots`, addBots, { "data-key": "bots" }),
    ),
  ];
}

function forVisitors(match) {
  const invited = isInvited(match);
  if (!invited && !hasOpenSeat(match)) {
    return h(
      "p",
      "The remaining seats are kept. If one is yours, ",
      h("a", { href: "#/sign-in" }, "sign in"),
      ".",
    );
  }
  if (match.rated && !hasAccount()) {
    return h(
      "p",
      "A rated match needs an account. ",
      h("a", { href: "#/sign-up" }, "Create one"),
      " to join.",
    );
  }
  return h(
    "div.buttons",
    invited &&
      button("Decline", () => walkAway(match, "decline"), {
        class: "plain",
        "data-key": "decline",
      }),
    button("Take a seat", () => join(match.id), { class: "primary", "data-key": "join" }),
  );
}

async function walkAway(match, how) {
  await act(path`matches/${match.id}/${how}/`);
  go("#/");
}

async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    notify("Link copied.");
  } catch {
    notify("The link is selected: copy it from there.");
  }
}
