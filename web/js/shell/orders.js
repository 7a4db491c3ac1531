// What Python can ask of the page, by the "do" of an order in Frame.orders.
import { startHeartbeat } from "../players/heartbeat.js";
import { reportStorage } from "./device.js";
import { download } from "./download.js";
import { applyUpdate } from "./offline.js";
import { showPlayers } from "./players-connection.js";
import { report } from "./tap-queue.js";

// Python is given back the text of a file that could not be sent, to offer it another way.
async function downloadAndTell(file) {
  const outcome = await download(file);
  const unsent = outcome === "refused" || outcome === "impossible";
  report("host.file", JSON.stringify({ ...(unsent && file), name: file.name, outcome }));
}

export const ORDERS = {
  clear_fragment: () => history.replaceState(null, "", location.pathname + location.search),
  download: downloadAndTell,
  focus: ({ id }) => document.getElementById(id)?.focus(),
  heartbeat: () => startHeartbeat(),
  persist: () => navigator.storage?.persist?.().then(reportStorage, () => {}),
  print: () => print(),
  reload: () => location.reload(),
  show_players: showPlayers,
  top: () => scrollTo(0, 0),
  update: applyUpdate,
};
