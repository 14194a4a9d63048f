// j and k move the focus between the first buttons of the cards; Enter then presses it.
import { $, $$ } from "./dom.js";

let place = null; // The focused button and its position, which outlive a redraw.

const pane = () => $(document.body.dataset.tab === "home" ? "#home" : "#messages");
const stops = () => $$(".actions > :first-child, .section > button", pane()).map(focusable);
const focusable = (node) => $("summary, input", node) ?? node;

function move(step) {
  const all = stops();
  const current = all.findIndex((stop) => stop.closest(".block").contains(document.activeElement));
  let next = current + step;
  if (current < 0 && place && !place.node.isConnected) {
    next = place.index - (step < 0 ? 1 : 0);
  } else if (current < 0) {
    const top = pane().getBoundingClientRect().top;
    next = all.findIndex((stop) => stop.getBoundingClientRect().top >= top);
  }
  const stop = all[Math.max(0, Math.min(next, all.length - 1))];
  stop?.focus({ preventScroll: true });
  stop?.scrollIntoView({ block: "center" });
}

// A redraw hands the focus on only to Undo: a late Enter must never approve the next card.
export function offerUndo() {
  if (!place || place.node.isConnected || document.activeElement !== document.body) return;
  const stop = stops()[place.index];
  if (stop?.textContent === "Undo") stop.focus({ preventScroll: true });
}

document.addEventListener("focusin", ({ target }) => {
  const index = stops().findIndex((stop) => stop.closest(".block").contains(target));
  if (index >= 0) place = { node: target, index };
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
  if (event.key === "j" || event.key === "k") move(event.key === "j" ? 1 : -1);
  if (event.key === "/") $("#command input").focus();
});
