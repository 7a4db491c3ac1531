// Keeps the place and the last screen, to show on the next visit before Python is up.
import { showTheme } from "./patch.js";
import { site } from "./site.js";
import { attempt, keys, PLACE, read, revision, SCREEN, write } from "./storage.js";

const QUIET_MS = 400;

let keptPlace;
let storeScreen = () => {};
let timer;

// The tab's own place wins: another tab may be the referee's, and this one the players'.
export const readPlace = () => attempt(() => sessionStorage.getItem(PLACE) ?? read(PLACE)) ?? "";

export function showStoredScreen() {
  const app = document.getElementById("app");
  const place = readPlace();
  const stored = attempt(() => JSON.parse(read(SCREEN)));
  showTheme(stored?.theme);
  if (stored?.build === site.build && stored.revision === revision() && stored.place === place) {
    app.innerHTML = stored.html;
  } else {
    const isNew = !place && !attempt(keys)?.length;
    app.replaceChildren(document.getElementById(isNew ? "first-screen" : "waiting-screen").content);
  }
  addEventListener("pagehide", () => storeScreen());
  document.addEventListener("visibilitychange", () => storeScreen());
}

// The place is kept at once. The screen waits until the referee pauses or leaves.
export function keepScreen({ place, revision, theme }, drawPage) {
  if (place !== keptPlace) {
    keptPlace = place;
    attempt(() => sessionStorage.setItem(PLACE, place));
    attempt(() => write(PLACE, place));
  }
  storeScreen = () => {
    clearTimeout(timer);
    const screen = JSON.stringify({ build: site.build, revision, place, theme, html: drawPage() });
    attempt(() => {
      localStorage.removeItem(SCREEN); // if the new one does not fit, the old must not stand in
      localStorage.setItem(SCREEN, screen);
    });
  };
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(storeScreen, QUIET_MS);
}
