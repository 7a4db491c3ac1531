// The players' window. It has no Python and reads no saves: it shows the HTML that it is sent.
import { isFollowed } from "./players/following.js";
import { offerFullScreen } from "./players/full-screen.js";
import { isMuffled, startHeartbeat } from "./players/heartbeat.js";
import { CLOSED, OPEN, openChannel, PING, PONG, STARTED } from "./players/protocol.js";
import { patch, showTheme } from "./shell/patch.js";
import { stayAwake } from "./shell/wake-lock.js";

const PING_MS = 1000;
const PATIENCE = 4; // unanswered pings: longer than a reload takes

const [view, lost, sound] = ["view", "lost", "sound"].map((id) => document.getElementById(id));
const channel = openChannel();
const announce = () => channel.postMessage(OPEN);
let unanswered = 0;

function offerSound() {
  sound.hidden = !isMuffled();
}

function show({ html, theme }) {
  patch(view, html);
  showTheme(theme);
  lost.hidden = true;
  stayAwake(true);
  startHeartbeat(offerSound);
  offerSound();
}

function loseReferee() {
  const stage = view.querySelector(".stage");
  stage?.removeAttribute("data-pulse");
  lost.hidden = !stage;
  stayAwake(false);
  offerSound();
}

channel.onmessage = ({ data }) => {
  if (data === STARTED || data === CLOSED) return announce();
  const isLost = unanswered > PATIENCE;
  if (!data.tab || !isFollowed(data, isLost)) return;
  unanswered = 0;
  if (data.html) show(data);
  else if (data.said === PONG && isLost) announce();
};
setInterval(() => {
  if (unanswered++ === PATIENCE) loseReferee();
  channel.postMessage(PING);
}, PING_MS);
addEventListener("pageshow", announce);
addEventListener("pagehide", () => channel.postMessage(CLOSED));

// After an update the referee's tab sends HTML that is meant for the new styles and icons.
if (navigator.serviceWorker?.controller) {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
}
offerFullScreen();
