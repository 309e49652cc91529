import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { recall, remember } from "../lib/storage.js";

const BEAT_MS = { relaxed: 750, normal: 450, quick: 220, instant: 0 };

const chosen = () => (recall("pace") in BEAT_MS ? recall("pace") : "normal");

/** How long one step of an animation takes. */
export const beat = () => BEAT_MS[chosen()];

export function paceSetting() {
  const option = (name) => h("option", { value: name, selected: name === chosen() }, capital(name));
  const onchange = (event) => remember("pace", event.target.value);
  return h("label.inline", "Pace", h("select", { onchange }, Object.keys(BEAT_MS).map(option)));
}
