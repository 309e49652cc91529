import { send } from "../api/client.js";
import { h } from "../lib/dom.js";
import { closeButton, showDialog } from "../ui/dialog.js";
import { field, form, submit, tick } from "../ui/forms.js";
import { notify } from "../ui/notices.js";

/** The report names the match, as only that shows its chat to a moderator. */
export function reportChat(match, seats, onBlock) {
  showDialog("Report this chat", (close) => {
    async function file({ player, reason, block }) {
      await send("POST", "reports/", { match, player, reason });
      if (block) await send("POST", "me/blocks/", { username: player }).then(onBlock);
      close();
      notify("Thank you. A moderator will read the chat.");
    }
    const names = seats.map(({ player }) => h("option", player));
    return form(
      file,
      names.length > 0 && h("label.inline", "About", h("select", { name: "player" }, names)),
      field("What happened?", { tag: "textarea", name: "reason", rows: 3, required: true }),
      names.length > 0 && tick("Block them too, which hides what they write", "block"),
      h("div.buttons", closeButton("Cancel", close, "plain"), submit("Send the report")),
    );
  });
}
