import { serverNow } from "../api/client.js";
import { h } from "../lib/dom.js";

const URGENT_SECONDS = 10;

/** Counts down to whatever `deadline()` gives, and hides while that is null. */
export function clock(deadline, signal) {
  const element = h("span.clock", { role: "timer", "aria-label": "Time left for this turn" });

  function tick() {
    element.hidden = !deadline();
    if (element.hidden) return;
    const seconds = Math.max(0, Math.ceil((Date.parse(deadline()) - serverNow()) / 1000));
    element.textContent = timeLeft(seconds);
    element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }

  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  return { element, tick };
}

function timeLeft(seconds) {
  if (seconds > 2 * 86400) return `${Math.round(seconds / 86400)} days`;
  if (seconds > 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
