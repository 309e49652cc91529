import { hasAccount, me } from "../api/session.js";
import { fill, h } from "../lib/dom.js";

export function drawHeader() {
  const link = (href, label) => {
    const here = (location.hash || "#/") === href;
    return h("a", { href, "aria-current": here && "page", "data-key": href }, label);
  };
  fill(
    document.getElementById("navigation"),
    link("#/lobby", "Lobby"),
    link("#/leaderboard", "Leaders"),
    link("#/rules", "Rules"),
    me()
      ? link("#/account", h("bdi", hasAccount() ? me().username : "Guest"))
      : link("#/sign-in", "Sign in"),
  );
}
