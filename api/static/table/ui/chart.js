import { h, svg } from "../lib/dom.js";

/**
 * A line chart that stretches to its box. Only the lines are SVG, so text keeps its size.
 * `lines` are `{values, look}` and `ticks` run from the bottom of the chart to its top.
 */
export function lineChart({ label, lines, ticks, tickText }) {
  const [low, high] = [ticks[0], ticks.at(-1)];
  const last = Math.max(lines[0].values.length - 1, 1);
  const x = (index) => (index / last) * 100;
  const y = (value) => ((high - value) / (high - low)) * 100;
  /** Props that put an element of the plot at a point. */
  const at = (index, value) => ({ "--x": `${x(index)}%`, "--y": `${y(value)}%` });
  const line = ({ values, look }) =>
    svg("polyline", { class: look, points: values.map((v, i) => `${x(i)},${y(v)}`).join(" ") });

  const plot = h(
    "div.plot",
    ticks.map((tick) => h("span.gridline", at(0, tick), h("small", tickText(tick)))),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines.map(line)),
  );
  return { element: h("div.chart", { role: "img", "aria-label": label }, plot), plot, at };
}

/** A bar that grows left or right from its middle. `share` runs from -1 to 1. */
export function balance(share) {
  const props = { class: share < 0 && "negative", "--size": Math.min(Math.abs(share), 1) };
  return h("span.balance", props);
}
