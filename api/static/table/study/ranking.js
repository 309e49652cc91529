// Ranked moves: each with its chance to win, how sure that is, and what the move does.

import { advice } from "../game/narrate.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { seatName } from "../ui/people.js";
import { effectOf, withEffect } from "./position.js";

const figure = (share) => (share * 100).toFixed(1);
/** Moves are often less than a point apart. */
export const chanceText = (share) => `${figure(share)}%`;

/** A quick hint only estimates. Where the analysis solved a move, its figures stand instead. */
export function asAnalysed(table, options, verdict) {
  if (!verdict?.exact) return options;
  return verdict.alternatives.map((solved) => ({
    ...withEffect(table, options, effectOf(table, solved.move)),
    ...solved,
    exact: true,
  }));
}

/**
 * `view` has `you`, and `control(option, place)`, the selector and props of each move's element.
 * It may have `tag(option)`, a word to go beside the move.
 */
export function rankedMoves(table, options, view) {
  const named = (why) => why.replace(/\bseat (\d)/gi, (words, seat) => nameFor(table, seat, words));
  const row = (option, place) => {
    const tag = view.tag?.(option);
    return h(
      "li",
      h(
        ...view.control(option, place),
        h(
          "span.what",
          capital(advice(table, option.move, view.you)),
          tag && [" ", h("small.label", tag)],
        ),
        h("span.chance", h("b", chanceText(option.win_chance)), " ", h("small", certainty(option))),
        option.why && h("span.reason", named(option.why)),
      ),
    );
  };
  return h("ol.ranking", options.map(row));
}

const nameFor = (table, seat, words) => (table.seats[seat].kind ? seatName(table, seat) : words);

function certainty({ exact, interval }) {
  if (exact) return "exact";
  return interval ? `${figure(interval[0])} to ${figure(interval[1])}` : "estimate";
}
