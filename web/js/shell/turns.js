// One tab's writes reach another's localStorage some time later, though in order. So the last
// write of a tab's turn is that turn's number, and the next tab waits until it can read it.
import { attempt, read, TURN, write } from "./storage.js";

export const CATCH_UP_MS = 3000; // storage may have been cleared, and the number with it

export const storedTurn = () => Number(attempt(() => read(TURN))) || 0;

// Returns whether it was stored. It is always as long, so that it always fits.
export function storeTurn(turn) {
  attempt(() => write(TURN, String(turn).padStart(12, "0")));
  return storedTurn() === turn;
}

export async function catchUpWith(turn) {
  if (storedTurn() >= turn) return;
  const waiting = new AbortController();
  await new Promise((resolve) => {
    addEventListener("storage", () => storedTurn() >= turn && resolve(), waiting);
    setTimeout(resolve, CATCH_UP_MS);
  });
  waiting.abort();
}
