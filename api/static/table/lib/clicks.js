// A browser drops a click whose target is replaced between press and release, as live screens do.

const control = ({ target }) => target.closest?.("a, button, summary");
const isPlain = (event) =>
  !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** Hands such a click to the replacement, if that is the same in every visible way. */
export function keepClicks() {
  let pressed;
  addEventListener("mousedown", (event) => (pressed = control(event)), true);
  addEventListener(
    "mouseup",
    (event) => {
      const released = control(event);
      const replaced = pressed && !pressed.isConnected && pressed.isEqualNode(released);
      pressed = null;
      if (replaced && isPlain(event)) released.click();
    },
    true,
  );
}
