// A control with data-hold acts only when a finger, the mouse, Space or Enter is held on it.
const HOLD_MS = 1200; // as long as the bar in players.css takes to fill

export function listenToLongPresses(act) {
  let held;
  let timer;
  const release = () => {
    clearTimeout(timer);
    held?.removeAttribute("data-holding");
    held = undefined;
  };
  const press = (control) => {
    release();
    held = control;
    control.toggleAttribute("data-holding", true);
    // Lifting the finger must not tap whatever has been drawn under it by then.
    control.addEventListener("touchend", (event) => event.preventDefault(), { once: true });
    timer = setTimeout(() => {
      release();
      act(control);
    }, HOLD_MS);
  };
  const on = (type, handle) => {
    const listener = (event) => {
      const control = event.target.closest?.("[data-hold]");
      if (control) handle(event, control);
    };
    document.addEventListener(type, listener);
  };

  on("pointerdown", (event, control) => event.button === 0 && press(control));
  on("keydown", ({ key, repeat }, control) => !repeat && /^( |Enter)$/.test(key) && press(control));
  on("pointerout", ({ relatedTarget }, control) => control.contains(relatedTarget) || release());
  on("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) {
    addEventListener(type, release);
  }
}
