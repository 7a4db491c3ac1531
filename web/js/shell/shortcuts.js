// A key listed in a control's data-key, such as "n" or "mod+shift+z", clicks it.
import { isEnabled } from "./controls.js";
import { topDialog } from "./dialogs.js";
import { isTextField } from "./patch.js";

export function listenToShortcuts() {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const mod = event.ctrlKey || event.metaKey;
    if (!key || event.altKey || event.isComposing || isTextField(target)) return;
    if (!mod && target.matches("select")) return; // letters pick its options
    if (key === "Enter" && target.matches("a, button, summary")) return;
    const pressed = mod ? `mod+${event.shiftKey ? "shift+" : ""}${key.toLowerCase()}` : key;
    const controls = [...(topDialog() ?? document).querySelectorAll("[data-key]")];
    const control = controls.find(
      (each) => each.dataset.key.split(" ").includes(pressed) && isEnabled(each),
    );
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.click(); // a key held down must not drain the clock
  });
}
