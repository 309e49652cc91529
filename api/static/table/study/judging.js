// Whether a second try at a mistake is right. It goes by the figures that graded the mistake.

import { effectOf, withEffect } from "./position.js";
import { evaluate, playFrom } from "./requests.js";

/** An analysis calls a move fine if it gives up less than this. */
const MARGIN = 0.02;

export const isRight = (options, { win_chance: chance }) => options[0].win_chance - chance < MARGIN;

/** Gives `right` (null if it cannot be told), and the move's `chance` if that is known. */
export async function judge({ position, table, options, verdict }, move, signal) {
  const effect = effectOf(table, move);
  let option = withEffect(table, options, effect);
  // Only the likeliest swaps are ranked. A swap rolls nothing, so it is worth the best move after it.
  if (!option && move.type === "chopsticks" && !verdict.exact) {
    const after = await playFrom(position, { move }, signal);
    [option] = (await evaluate(after.position, signal)).moves;
  }
  const chance = option?.win_chance;
  if (effect === effectOf(table, verdict.best)) return { right: true, chance };
  if (effect === effectOf(table, verdict.move)) return { right: false, chance };
  if (option) return { right: isRight(options, option), chance };
  return { right: move.type === "menu" ? null : false };
}
