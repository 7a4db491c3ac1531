// Only the tab that holds the pen, a Web Lock, may write. It keeps the pen between taps, so that
// they are handled inside their events, and gives it up when asked or hidden.
//
// A lock is not enough: one tab's writes reach another's localStorage some time later, though in
// order. So a holder's last write is its turn's number, which it also shows in the name of a
// second lock, and the next holder waits until its own localStorage has that number.
import { attempt, read, TURN, write } from "./storage.js";

const PEN = "delveclock:pen";
const TURN_LOCK = "delveclock:turn:";
const ASK_EVERY_MS = 50;
const CATCH_UP_MS = 3000; // storage may have been cleared, and the number with it
const STEAL_AFTER_MS = 10_000; // the holder may be hung, or behind a print dialog

const channel = new BroadcastChannel(PEN);
const storedTurn = () => Number(attempt(() => read(TURN))) || 0;

let locks = navigator.locks; // plain http has none: there, every tab holds the pen
let taking = false;
let releasePen;
let releaseTurn;
let turn;

export const holdsPen = () => !locks || Boolean(releasePen);

// Calls back with whether another tab has had the pen since this one did.
export async function takePen(taken) {
  if (taking || holdsPen()) return;
  taking = true;
  let overtaken = true;
  try {
    const release = await askForPen();
    const lastTurn = await catchUp();
    overtaken = lastTurn !== turn;
    turn = lastTurn + 1;
    releaseTurn?.();
    releaseTurn = await hold(TURN_LOCK + turn, { mode: "shared" });
    releasePen = release;
  } catch {
    locks = undefined; // blocked along with storage, so there is nothing to overwrite
  }
  taking = false;
  taken(overtaken);
  if (document.hidden) givePenUp();
}

function givePenUp() {
  if (!releasePen) return;
  attempt(() => write(TURN, String(turn).padStart(12, "0"))); // always as long, so it always fits
  if (storedTurn() !== turn) releaseTurn(); // let nobody wait for a number that will not come
  releasePen();
  releasePen = undefined;
}

// Resolves, once the lock is ours, with the function that lets it go.
function hold(name, options) {
  return new Promise((granted, refused) => {
    let release;
    const keep = () =>
      new Promise((resolve) => {
        release = resolve;
        granted(release);
      });
    locks.request(name, options, keep).catch((error) => {
      if (release && release === releasePen) givePenUp(); // stolen
      refused(error);
    });
  });
}

async function askForPen() {
  const ask = () => channel.postMessage("please");
  const asking = setInterval(ask, ASK_EVERY_MS); // again, as the pen may pass to a third tab first
  ask();
  try {
    return await hold(PEN, { signal: AbortSignal.timeout(STEAL_AFTER_MS) });
  } catch {
    return await hold(PEN, { steal: true });
  } finally {
    clearInterval(asking);
  }
}

// Waits for the last holder's writes, and returns the number of its turn.
async function catchUp() {
  const { held } = await locks.query();
  const turns = held.filter(({ name }) => name.startsWith(TURN_LOCK));
  const last = Math.max(0, ...turns.map(({ name }) => Number(name.slice(TURN_LOCK.length))));
  if (storedTurn() < last) {
    const waiting = new AbortController();
    await new Promise((resolve) => {
      addEventListener("storage", () => storedTurn() >= last && resolve(), waiting);
      setTimeout(resolve, CATCH_UP_MS);
    });
    waiting.abort();
  }
  return Math.max(last, storedTurn());
}

channel.addEventListener("message", givePenUp);
document.addEventListener("visibilitychange", () => document.hidden && givePenUp());
document.addEventListener("freeze", givePenUp);
addEventListener("pagehide", givePenUp);
