import { newMatch, quickMatch } from "../api/entry.js";
import { hasAccount } from "../api/session.js";
import { h } from "../lib/dom.js";
import { button, chips, field, form, submit, tick } from "./forms.js";

const CLOCKS = [
  [30, "30 s"],
  [60, "1 min"],
  [300, "5 min"],
  [86400, "1 day"],
];

/** Opens a table. With `invited`, a username, it is a challenge to that player. */
export function newTableForm(invited = "") {
  const seek = () => quickMatch(basics(Object.fromEntries(new FormData(element))));
  const element = form(
    (values) => newMatch(settings(values)),
    chips(
      "Players",
      "seat_count",
      [2, 3, 4, 5].map((n) => [n, n]),
      2,
    ),
    chips("Time for a turn", "turn_seconds", CLOCKS, 60),
    tick(hasAccount() ? "Rated" : "Rated (needs an account)", "rated", { disabled: !hasAccount() }),
    h(
      "details",
      { open: Boolean(invited) },
      h("summary", "Invitations and house rules"),
      h(
        "div.stack",
        field("Keep seats for", {
          name: "invite",
          value: invited,
          autocapitalize: "none",
          help: "Usernames, with commas between them.",
        }),
        tick("Private: only with the link", "unlisted"),
        tick("A nigiri must go on a free wasabi", "forced_wasabi"),
        tick("With two players, no pudding penalty", "no_penalty"),
      ),
    ),
    h(
      "div.buttons",
      !invited &&
        button("Quick match", seek, {
          title: "Join a table with these players, time and rating, or open one",
        }),
      submit(invited ? "Send the challenge" : "Open a table"),
    ),
  );
  return element;
}

function basics({ seat_count, turn_seconds, rated }) {
  return {
    seat_count: Number(seat_count),
    turn_seconds: Number(turn_seconds),
    rated: Boolean(rated),
  };
}

function settings(values) {
  return {
    ...basics(values),
    invite: values.invite.split(/[\s,;、]+/).filter(Boolean),
    unlisted: Boolean(values.unlisted),
    rules: {
      forced_wasabi: Boolean(values.forced_wasabi),
      two_player_pudding_penalty: !values.no_penalty,
    },
  };
}
