// What Python can ask of the page, by the "do" of an order in Frame.orders.
import { startHeartbeat } from "../players/heartbeat.js";
import { download } from "./download.js";
import { applyUpdate } from "./offline.js";
import { showPlayers } from "./players-connection.js";

export const ORDERS = {
  clear_fragment: () => history.replaceState(null, "", location.pathname + location.search),
  download,
  focus: ({ id }) => document.getElementById(id)?.focus(),
  heartbeat: () => startHeartbeat(),
  persist: () => navigator.storage?.persist?.().catch(() => {}),
  print: () => print(),
  show_players: showPlayers,
  top: () => scrollTo(0, 0),
  update: applyUpdate,
};
