// The browser's Back. Python says how many steps back it can take, and the history is kept at least
// that long. It is never shortened, since going back is slow and would race with the next tap.
import { commitTyping } from "./patch.js";
import { report } from "./tap-queue.js";

let position = history.state?.position ?? 0; // among this page's own entries
let depth; // unknown until Python is up

export function listenToBack() {
  mark();
  addEventListener("popstate", ({ state }) => {
    const from = position;
    position = state?.position ?? from + 1; // a new fragment makes an entry with no state
    mark();
    if (position >= from) return;
    if (depth === 0) return history.go(-position - 1); // past the spare entries, and out
    commitTyping();
    report("host.back");
  });
}

export function allowBack(steps) {
  depth = steps;
  mark(); // clearing the fragment clears the state
  while (position < depth) {
    history.pushState({ position: position + 1 }, "");
    position++;
  }
}

function mark() {
  if (history.state?.position !== position) history.replaceState({ position }, "");
}
