// The referee's side of the players' window, and of the turned tablet.
import { leaveFullScreen, offerFullScreen } from "../players/full-screen.js";
import { listenToHolds } from "../players/hold.js";
import { CLOSED, OPEN, openChannel, PING, PONG, STARTED } from "../players/protocol.js";
import { delegate } from "./controls.js";
import { root } from "./site.js";
import { report, send } from "./taps.js";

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
    // Inside the click, or Safari blocks it.
    const opened = open("players.html", "delveclock-players", "popup,width=1280,height=720");
    if (!opened) report("host.players", "blocked");
  });

  offerFullScreen();
  listenToHolds((control) => {
    if (!root.hasAttribute("data-ready")) return;
    leaveFullScreen();
    send({ name: control.dataset.hold }, control);
  });
}
