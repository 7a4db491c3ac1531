// The referee's side of the players' window.
import { CLOSED, OPEN, openChannel, PING, PONG, STARTED } from "../players/protocol.js";
import { delegate } from "./controls.js";
import { isHomeScreenApp } from "./platform.js";
import { report } from "./tap-queue.js";

const channel = openChannel();

export function showPlayers({ html, theme }) {
  channel.postMessage({ html, theme });
}

export function listenToPlayers() {
  channel.onmessage = ({ data }) => {
    if (data === PING) channel.postMessage(PONG);
    if (data === OPEN || data === CLOSED) report("host.players", data);
  };
  channel.postMessage(STARTED);

  delegate("click", "[data-players-window]", () => {
    if (isHomeScreenApp) return report("host.no_window");
    // Inside the click, or Safari blocks it.
    const opened = open("players.html", "delveclock-players", "popup,width=1280,height=720");
    report("host.players", opened ? "opening" : "blocked");
  });
}
