// What a visitor can do about another player.

import { send } from "../api/client.js";
import { newMatch } from "../api/entry.js";
import { hasAccount, me } from "../api/session.js";
import { h } from "../lib/dom.js";
import { closeButton, confirmed, showDialog } from "./dialog.js";
import { button, field, form, submit } from "./forms.js";
import { newTableForm } from "./new-table.js";
import { notify } from "./notices.js";

export function playerActions({ username, kind }) {
  if (kind === "house") {
    const play = (rated) => () => newMatch({ bots: [username], rated });
    return h(
      "div.buttons",
      hasAccount() && button("Play rated", play(true)),
      button("Play", play(false), { class: "primary" }),
    );
  }
  const challenge = () => {
    showDialog(`Challenge ${username}`, (close) => [
      newTableForm(username),
      closeButton("Cancel", close, "plain"),
    ]);
  };
  return h(
    "div.buttons",
    me() && [
      button("Report", () => report(username), { class: "plain" }),
      button("Block", () => block(username), { class: "plain" }),
    ],
    button("Challenge", challenge, { class: "primary" }),
  );
}

async function block(username) {
  const consequence =
    "Neither of you will be able to invite the other, or join the other’s tables.";
  if (!(await confirmed(`Block ${username}?`, consequence, "Block"))) return;
  await send("POST", "me/blocks/", { username });
  notify(`${username} is blocked. You can undo that in your account.`);
}

function report(player) {
  showDialog(`Report ${player}`, (close) => {
    const file = async ({ reason }) => {
      await send("POST", "reports/", { player, reason });
      close();
      notify("Thank you. A moderator will look at it.");
    };
    return form(
      file,
      field("What happened?", { tag: "textarea", name: "reason", rows: 4, required: true }),
      h("div.buttons", closeButton("Cancel", close, "plain"), submit("Send the report")),
    );
  });
}
