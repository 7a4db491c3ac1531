// Which of the referee's tabs the window listens to: its opener, and any other on the same game.
import { WINDOW } from "./protocol.js";

// A window that was opened by its address has no name. Both outlast a reload.
let opener = window.name.startsWith(WINDOW) && window.name.slice(WINDOW.length);
let followed = history.state;

export function isFollowed({ tab, game, lastPlayed }, isLost) {
  const isAdrift = !followed && (!opener || isLost);
  const isOnOurGame = Boolean(game) && game === (isAdrift ? lastPlayed : followed);
  if (isOnOurGame && (isAdrift || isLost)) opener = tab;
  if (tab !== opener) return isOnOurGame;
  if (game && game !== followed) history.replaceState(game, "");
  followed = history.state;
  return true;
}
