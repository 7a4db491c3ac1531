// A control with data-full-screen asks for it, inside the click, as browsers require.
const root = document.documentElement;

export function offerFullScreen() {
  root.toggleAttribute("data-can-fill", Boolean(document.fullscreenEnabled));
  // Before the tap itself, which may redraw the control.
  const ask = ({ target }) => {
    if (target.closest?.("[data-full-screen]")) root.requestFullscreen?.().catch(() => {});
  };
  document.addEventListener("click", ask, true);
}

export function leaveFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}
