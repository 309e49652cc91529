import { get } from "../api/client.js";
import { me } from "../api/session.js";
import { fill, h } from "../lib/dom.js";
import { setTitle } from "../lib/links.js";
import { poll } from "../lib/time.js";
import { matchList } from "../ui/match-list.js";
import { newTableForm } from "../ui/new-table.js";

const LISTS = [
  ["Open tables", "status=waiting&limit=20", "Nobody is waiting. Open a table, and it shows here."],
  ["Playing now", "status=playing&limit=8", "No match is being played."],
  ["Just finished", "status=finished&limit=5", "No match has finished yet."],
];

export async function lobbyScreen(signal) {
  const lists = h("div.stack");

  async function load() {
    const sections = LISTS.map(async ([title, filter, whenEmpty]) => {
      const { results } = await get(`matches/?${filter}`, { signal });
      return h("section.card.stack", h("h2", title), matchList(results, whenEmpty, me()?.id));
    });
    fill(lists, await Promise.all(sections));
  }

  await load();
  poll(5000, signal, load);
  setTitle("Lobby");
  return h(
    "div.page",
    h("h1", "Lobby"),
    h("div.split", lists, h("section.card.stack", h("h2", "New table"), newTableForm())),
  );
}
