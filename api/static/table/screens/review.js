// A finished match, move by move. Each step shows the table as the mover saw it.

import { get, path } from "../api/client.js";
import { mySeat } from "../api/session.js";
import { advance, cleared, isMove } from "../game/advance.js";
import { analysisPanel, GRADES } from "../game/analysis.js";
import { board } from "../game/board.js";
import { prompt } from "../game/controls.js";
import { isFree } from "../game/keys.js";
import { glide } from "../game/motion.js";
import { advice, narrate } from "../game/narrate.js";
import { beat } from "../game/pace.js";
import { fill, h } from "../lib/dom.js";
import { capital, percent } from "../lib/format.js";
import { matchLink, setTitle } from "../lib/links.js";
import { button } from "../ui/forms.js";
import { settingsText } from "../ui/match-list.js";

export async function reviewScreen(signal, id) {
  const match = await get(path`matches/${id}/`, { signal });
  if (match.status !== "finished") return location.replace(matchLink(id));
  const steps = stepsOf(match, await allEvents(id, signal));
  const you = mySeat(match);
  const last = steps.length - 1;
  let ply = 0;

  const heading = h("h1");
  const counter = h("div");
  const words = h("p.prompt", { role: "status" });
  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": "Move",
    oninput: () => seek(Number(slider.value)),
  });
  const analysis = analysisPanel(match, seek, signal);
  const jumps = {
    ArrowLeft: () => ply - 1,
    ArrowRight: () => ply + 1,
    Home: () => 0,
    End: () => last,
  };

  function seek(wanted = ply) {
    const to = Math.min(Math.max(wanted, 0), last);
    const adjacent = Math.abs(to - ply) === 1;
    ply = slider.value = to;
    const { table, events, move } = steps[ply];
    const verdict = analysis.verdict(ply);
    const better = verdict?.grade in GRADES ? verdict.best : null;
    fill(
      heading,
      `Round ${table.round} `,
      h("small", move ? `move ${ply + 1} of ${last}` : "the end"),
    );
    glide(counter, adjacent ? beat() * 0.7 : 0, () =>
      fill(counter, board(table, { you, events, marks: marks(move, better) })),
    );
    const comment = better
      ? `${capital(verdict.grade)}: it gave up ${percent(verdict.error)}. Better to ${advice(table, better, you)}.`
      : verdict && !verdict.auto && "A sound move.";
    fill(
      words,
      move ? prompt(narrate(table, move, you), comment) : prompt("The match is over.", ""),
    );
    analysis.point(ply);
  }

  document.addEventListener(
    "keydown",
    (event) => {
      if (!(event.key in jumps && isFree(event))) return;
      event.preventDefault();
      seek(jumps[event.key]());
    },
    { signal },
  );

  setTitle("Review");
  seek(0);
  return h(
    "div.table.review",
    h(
      "div.table-top",
      heading,
      h("p.settings", settingsText(match)),
      h(
        "div.buttons",
        h("a.button.ghost", { href: matchLink(id) }, "Result"),
        button("Download", () => download(id), {
          class: "ghost",
          title: "The match’s record, with the seed behind its dice",
        }),
      ),
    ),
    h(
      "div.counter",
      counter,
      h(
        "div.controls",
        words,
        h(
          "div.buttons.stepper",
          button("‹", () => seek(ply - 1), { "aria-label": "Previous move" }),
          slider,
          button("›", () => seek(ply + 1), { "aria-label": "Next move", class: "primary" }),
        ),
      ),
    ),
    analysis.element,
  );
}

async function allEvents(id, signal) {
  const events = [];
  for (let more = true; more;) {
    const page = await get(path`matches/${id}/events/?after=${events.length}`, { signal });
    events.push(...page.results);
    more = page.next;
  }
  return events;
}

/** One step for each ply, and one for the end. */
function stepsOf(match, events) {
  const steps = [];
  let table = cleared(match);
  events.forEach((event, index) => {
    if (isMove(event)) steps.push({ table, events: events.slice(0, index), move: event });
    table = advance(table, event);
  });
  return [...steps, { table, events }];
}

function marks(played, better) {
  const diceOf = (move) => (move ? (move.dice ?? [move.die, move.give, move.take]) : []);
  const verb = { pick: "taken", menu: "re-rolled", chopsticks: "swapped" }[played?.type];
  return new Map([
    ...diceOf(better).map((id) => [id, "★ better"]),
    ...diceOf(played).map((id) => [id, verb]),
  ]);
}

async function download(id) {
  const record = JSON.stringify(await get(path`matches/${id}/record/`));
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  h("a", { href, download: `sushi-roll-${id}.json` }).click();
  URL.revokeObjectURL(href);
}
