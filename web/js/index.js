// The shell around Python. Inlined in index.html, so it runs before anything is painted.

import { listenToMaps, showMaps } from "./map/maps.js";
import { listenToPictures } from "./pictures/adding.js";
import { listenForLostPictures, showPictures } from "./pictures/showing.js";
import { listenToBack } from "./shell/back-button.js";
import { listenToControls } from "./shell/controls.js";
import { describeDevice } from "./shell/device.js";
import { listenToDialogs, showDialogs } from "./shell/dialogs.js";
import { listenToDoubleTaps } from "./shell/double-tap.js";
import { drawFrame, obey } from "./shell/draw-frame.js";
import { listenToFiles } from "./shell/files.js";
import { followUpdates, prepareOffline } from "./shell/offline.js";
import { listenToInvitations } from "./shell/phones.js";
import { listenToPlayers } from "./shell/players-connection.js";
import { loadPython, python } from "./shell/python.js";
import { listenToShortcuts } from "./shell/shortcuts.js";
import * as storage from "./shell/storage.js";
import { readTab, showStoredScreen } from "./shell/stored-screen.js";
import { connect, followOtherTabs, report } from "./shell/tap-queue.js";
import { listenToUnloading } from "./shell/unsaved.js";
import { afterPaint, drawAhead, warmUp } from "./shell/warm-up.js";

// All that delveclock/browser.py sees of the page.
globalThis.delveclock = {
  python,
  storage,
  host: () => JSON.stringify({ address: location.href, device: describeDevice(), ...readTab() }),
  connect(handle, page, mount, practise, tellPlayers, drawNext) {
    const started = () => {
      prepareOffline();
      showMaps();
      warmUp(practise);
    };
    const draw = (frame, entry) => {
      drawFrame(frame, entry);
      afterPaint(() => {
        obey(JSON.parse(tellPlayers()));
        setTimeout(drawAhead, 0, drawNext); // once that is on its way
      });
    };
    connect({ handle, page, mount, draw, started });
  },
};

showStoredScreen(); // first, or the downloads would delay its paint
loadPython(new Promise(afterPaint));
showDialogs();
showPictures();
listenToDoubleTaps();
listenToControls();
listenToDialogs();
listenToFiles();
listenToPictures();
listenForLostPictures();
listenToUnloading();
listenToMaps();
listenToShortcuts();
listenToBack();
listenToPlayers();
listenToInvitations();
followOtherTabs();
followUpdates();
addEventListener("hashchange", () => report("host.address", location.href));
