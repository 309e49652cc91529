// A small use of the generated types. Each @ts-expect-error fails the build if its line compiles.
import type { components, operations, paths } from "./sushi-roll";

type Schemas = components["schemas"];
type Json<Message extends { content: { "application/json": unknown } }> =
  Message["content"]["application/json"];

export const settings: Schemas["NewMatch"] = { bots: ["easy"] };
// @ts-expect-error: there is no such house bot
export const wrongSettings: Schemas["NewMatch"] = { bots: ["grandmaster"] };

type Turn = Json<operations["waitForTurn"]["responses"][200]>;
type Move = Json<NonNullable<paths["/api/v1/matches/{match_id}/moves/"]["post"]["requestBody"]>>;

export function decide(match: Turn): Move | null {
  // @ts-expect-error: `legal` is null unless the match is playing
  match.legal.pick;
  return match.legal && { ply: match.ply, type: "pick", die: match.legal.pick[0] };
}

// @ts-expect-error: a menu takes `dice`
export const wrongMove: Move = { ply: 0, type: "menu", die: 3 };

export function tell(event: Schemas["Event"]): string {
  switch (event.type) {
    case "pick":
      return `Seat ${event.seat} took ${event.face}`;
    case "menu":
      // @ts-expect-error: only a pick has a face
      event.face;
      return event.rolled.map((die) => die.face).join();
    case "finished":
      return `Places: ${event.result.map((seat) => seat.place)}`;
    default:
      return `Event ${event.seq}`;
  }
}

export function explain(
  problem: operations["makeMove"]["responses"][409]["content"]["application/problem+json"],
): string {
  return problem.code === "a_code_from_the_future" ? problem.title : problem.detail;
}
