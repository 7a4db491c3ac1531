// Asks before the page is left, while that would lose something.
import { isAnyArriving } from "../pictures/clearing.js";
import { holdsUnkept } from "../pictures/store.js";
import { commitTyping } from "./patch.js";
import { isTapWaiting } from "./tap-queue.js";

let isUnsaved = false;

export function noteUnsaved(unsaved) {
  isUnsaved = unsaved;
}

export function listenToUnloading() {
  addEventListener("beforeunload", (event) => {
    commitTyping(); // first, as this may be what cannot be saved
    if (!(isUnsaved || isTapWaiting() || holdsUnkept() || isAnyArriving())) return;
    event.preventDefault();
    event.returnValue = true; // for Chrome before 119
  });
}
