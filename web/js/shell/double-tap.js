// The second half of a double tap must not act on what the first half put under the finger.
//
// So when a tap leaves some other control at its point, a clear patch covers that point for a
// moment. Keys and click() never meet it, and a driver that waits for a clear target just waits.
import { topDialog } from "./dialogs.js";

const DOUBLE_TAP_MS = 400;
const CONTROL = "button, input, select, textarea, summary, a, dialog";

const cover = document.createElement("tap-cover");
let first; // the tap that a second may follow: its point, and what it meant
let timer;

export function listenToDoubleTaps() {
  addEventListener("click", noteTap, true);
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays put
  // A finger that lands on the cover may lift after it has gone.
  cover.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

function noteTap({ isTrusted, detail, target, clientX: x, clientY: y }) {
  if (!isTrusted || !detail || target === cover) return;
  first = { x, y, meaning: meaningOf(target) };
  cover.remove();
  waitForSecond();
  setTimeout(guardPoint); // some taps change the page without a frame from Python
}

// Call it whenever the page may have changed.
export function guardPoint() {
  if (!first) return;
  cover.remove();
  const under = document.elementFromPoint(first.x, first.y);
  if (!under || (first.meaning && first.meaning === meaningOf(under))) return;
  Object.assign(cover.style, { left: `${first.x}px`, top: `${first.y}px` });
  (topDialog() ?? document.body).append(cover); // all that is outside a modal dialog is inert
  if (!first.covered) waitForSecond(); // from now, as a slow frame keeps the second half waiting
  first.covered = true;
}

function waitForSecond() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    first = undefined;
    cover.remove();
  }, DOUBLE_TAP_MS);
}

// Equal for two controls only if tapping one and then the other is doing the same thing twice.
// Empty if that cannot be: a submitted form starts afresh, and a pending tap's result is unknown.
function meaningOf(element) {
  const control = element.closest("label")?.control ?? element.closest(CONTROL);
  if (!control) return "nothing";
  if (control.matches("[data-pending], form[data-submit] [type=submit]")) return "";
  const { tap, change, input, arg, repeats } = control.dataset;
  const does = [control.tagName, control.id, control.ariaLabel, tap, change, input];
  if (repeats !== undefined) return JSON.stringify([...does, repeats]);
  // An arg may be a position in a list, which the next row takes over when this one goes.
  const row = control.closest("li, tr");
  return JSON.stringify([...does, arg, row?.textContent, row?.parentNode?.childElementCount]);
}
