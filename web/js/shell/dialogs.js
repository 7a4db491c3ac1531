// Python draws a <dialog data-cancel> to open it, and leaves it out to close it.
import { commitTyping } from "./patch.js";
import { send } from "./tap-queue.js";

const DIALOG = "dialog[data-cancel]";

let returnTo; // what opened the first of the dialogs now showing

const drawn = document.getElementsByTagName("dialog"); // a live list, quicker than a search
const matching = (selector) => [...drawn].filter((each) => each.matches(selector));

export const topDialog = () => matching(":modal").at(-1);

export function showDialogs(opener) {
  const dialogs = matching(DIALOG);
  if (!dialogs.length) {
    if (returnTo && document.activeElement === document.body) {
      (document.getElementById(returnTo.id) ?? returnTo).focus({ preventScroll: true });
    }
    returnTo = undefined;
    return;
  }
  returnTo ??= opener;
  for (const dialog of dialogs) {
    if (dialog.matches(":modal")) continue;
    dialog.removeAttribute("open"); // a patch that moves a dialog leaves it open, but not modal
    dialog.showModal();
  }
  const top = topDialog();
  if (!top.contains(document.activeElement)) (top.querySelector("[autofocus]") ?? top).focus();
}

export function listenToDialogs() {
  const cancel = ({ dataset }) => {
    commitTyping();
    send({ name: dataset.cancel, arg: dataset.arg ?? "" });
  };
  const onDialog = (type, act) =>
    document.addEventListener(type, (event) => event.target.matches?.(DIALOG) && act(event), true);

  onDialog("cancel", (event) => {
    event.preventDefault();
    cancel(event.target);
  });
  onDialog("close", () => showDialogs()); // browsers let a second Escape through regardless

  // Selecting text often ends on the backdrop, so the press must have begun there too.
  let pressedBackdrop = false;
  document.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target.matches?.(DIALOG) && isOutside(event);
  });
  onDialog("click", (event) => pressedBackdrop && isOutside(event) && cancel(event.target));
}

function isOutside({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}
