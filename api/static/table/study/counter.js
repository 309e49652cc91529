// A position's board and controls. A move is put together as in a match, and handed to `play`.

import { board } from "../game/board.js";
import { controls } from "../game/controls.js";
import { leadFocus, listenForKeys } from "../game/keys.js";
import { glide } from "../game/motion.js";
import { Turn } from "../game/turn.js";
import { fill, h } from "../lib/dom.js";

export function studyCounter({ play, hint }, signal) {
  const seats = h("div");
  const words = h("p.prompt", { role: "status" });
  const buttons = h("div.buttons");
  const bar = h("div.controls", words, buttons);
  const element = h("div.counter", seats, bar);
  const turn = Object.assign(new Turn(null, draw), { play, hint });
  let view, step;

  function draw(glideMs = 0) {
    const { table, you, events = [], marks, instead, opening } = view;
    turn.see(table, !instead);
    const { choice } = turn;
    // A rated table is one with no hints.
    const now = instead ?? controls({ ...table, rated: !hint }, turn);
    if (opening && choice?.mode === "pick" && !choice.move) now.words = opening;
    glide(seats, glideMs, () =>
      fill(seats, board(table, { you, events, marks, choice, onDie: turn.touch })),
    );
    if (words.textContent !== h("p", now.words).textContent) fill(words, now.words);
    fill(buttons, now.buttons);
    bar.classList.toggle("ready", Boolean(choice));

    const previous = step;
    step = choice?.hint ?? choice?.mode;
    const adrift = document.activeElement.matches("body, main");
    if (choice && (adrift || (previous && previous !== step))) leadFocus(element, choice);
    else if (adrift) buttons.querySelector(".primary")?.focus({ preventScroll: true });
  }

  listenForKeys(element, turn, signal);
  return {
    element,
    /**
     * `next` has the `table` and `you`, and may have the board's `events` and `marks`. `opening`
     * is the prompt before a choice. With `instead`, words and buttons, no move is offered.
     */
    show(next, glideMs) {
      view = next;
      draw(glideMs);
    },
    /** Choose a move, for the player to confirm. */
    suggest(option) {
      turn.change((choice) => {
        choice.suggest(option);
        if (!("win_chance" in option)) choice.hint = null;
      });
    },
  };
}
