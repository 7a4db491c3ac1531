// The shell around Python. Inlined in index.html, so it runs before anything is painted.
import { listenToControls } from "./shell/controls.js";
import { listenToDialogs, showDialogs } from "./shell/dialogs.js";
import { listenToFiles } from "./shell/files.js";
import { drawFrame } from "./shell/frame.js";
import { listenToKeys } from "./shell/keys.js";
import { followUpdates, prepareOffline } from "./shell/offline.js";
import { listenToPlayers } from "./shell/players.js";
import { loadPython, python } from "./shell/python.js";
import { keepScreen, readPlace, showStoredScreen } from "./shell/screen.js";
import * as storage from "./shell/storage.js";
import { connect, followOtherTabs, report } from "./shell/taps.js";
import { warmUp } from "./shell/warm-up.js";

// Safari forgets a site after a week away, and every browser on iOS is Safari inside.
const isSafari = /iPad|iPhone|Macintosh.*Version\//.test(navigator.userAgent);
const erasesStorage =
  isSafari && !navigator.standalone && !matchMedia("(display-mode: standalone)").matches;

// All that delveclock/browser.py sees of the page.
globalThis.delveclock = {
  python,
  storage,
  host: () => JSON.stringify([location.href, readPlace(), erasesStorage]),
  connect(handle, page, mount, practise) {
    const show = (frame, cause) => {
      keepScreen(frame, page);
      drawFrame(frame, cause);
    };
    const started = () => {
      prepareOffline();
      warmUp(practise);
    };
    connect({ handle, mount, show, started });
  },
};

showStoredScreen();
showDialogs();
// Paint first. A hidden tab never does, so it does not wait long.
new Promise((painted) => {
  new PerformanceObserver(painted).observe({ type: "paint", buffered: true });
  setTimeout(painted, document.hidden ? 0 : 200);
}).then(loadPython);
listenToControls();
listenToDialogs();
listenToFiles();
listenToKeys();
listenToPlayers();
followOtherTabs();
followUpdates();
addEventListener("hashchange", () => report("host.address", location.href));
