// Finding somebody to play: by name, among friends, or among the programs that are online.

import { getAll, path } from "../api/client.js";
import { me } from "../api/session.js";
import { fill, h } from "../lib/dom.js";
import { setTitle } from "../lib/links.js";
import { poll, sleep } from "../lib/time.js";
import { field } from "../ui/forms.js";
import { complain } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { playerList } from "../ui/player-list.js";

const TYPING_PAUSE_MS = 200;
const REFRESH_MS = 15_000;
const signIn = () => h("a", { href: "#/sign-in" }, "Sign in");

export async function peopleScreen(signal) {
  const friends = h("div");
  const programs = h("div");
  // Without the `account` scope there is no list of blocks, and the server still refuses.
  const blocks = me() ? await getAll("me/blocks/?limit=100", signal).catch(() => []) : [];
  const blocked = new Set(blocks.map((block) => block.player_id));
  const list = (players, empty) => playerList(players, empty, blocked);

  async function refresh() {
    const [mine, bots] = await Promise.all([
      getAll("me/friends/?limit=100", signal),
      getAll("players/?kind=bot&online=true&limit=100", signal),
    ]);
    const onlineFirst = mine.toSorted((a, b) => b.online - a.online);
    fill(friends, list(onlineFirst, "None yet. Add a friend from their profile."));
    fill(programs, list(bots, "Nobody’s bot is online. The house bots always are."));
  }

  if (me()) {
    await refresh();
    poll(REFRESH_MS, signal, refresh);
  } else {
    fill(friends, h("p.empty", signIn(), " to keep a list of friends."));
    fill(programs, h("p.empty", signIn(), " to see who is online."));
  }
  const card = (title, content) => h("section.card.stack", h("h2", title), content);
  setTitle("People");
  return h(
    "div.page",
    h("section.card.stack", h("h1", "People"), search(signal, list)),
    h("div.columns", card("Friends", friends), card("Bots online", programs)),
  );
}

function search(signal, list) {
  const results = h("div", { "aria-live": "polite" });
  let latest;

  async function find(text) {
    latest?.abort();
    const current = AbortSignal.any([signal, (latest = new AbortController()).signal]);
    if (!text) return fill(results);
    await sleep(TYPING_PAUSE_MS, current);
    current.throwIfAborted();
    const draw = (players) => list(players, `No name begins with “${text}”.`);
    fill(results, await paged(path`players/?search=${text}&limit=10`, current, draw));
  }

  return h(
    "div.search",
    { role: "search" },
    field("Find a player", {
      type: "search",
      name: "search",
      placeholder: "The beginning of a name",
      maxlength: 100,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      oninput: ({ target }) => find(target.value.trim()).catch(complain),
    }),
    results,
  );
}
