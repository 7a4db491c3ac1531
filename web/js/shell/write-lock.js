// Only the tab that holds the write lock, a Web Lock, may write. It keeps the lock between taps, so
// that they are handled inside their events, and gives it up when asked or hidden.
//
// A lock is not enough: one tab's writes reach another's localStorage some time later, though in
// order. So a holder's last write is its turn's number, which it also shows in the name of a
// second lock, and the next holder waits until its own localStorage has that number.
import { attempt, read, TURN, write } from "./storage.js";

// Never change these strings, or TURN: a tab running an older version takes turns by them.
const WRITE_LOCK = "delveclock:pen";
const TURN_LOCK = "delveclock:turn:";
const CALL = "delveclock:who is there?";
const ASK_EVERY_MS = 50;
const CATCH_UP_MS = 3000; // storage may have been cleared, and the number with it
const STEAL_AFTER_MS = 10_000; // the holder may be hung, or behind a print dialog

const channel = new BroadcastChannel(WRITE_LOCK);
const rollCall = new BroadcastChannel(CALL);
const storedTurn = () => Number(attempt(() => read(TURN))) || 0;

let locks = navigator.locks; // plain http has none: there, every tab may write
let taking = false;
let releaseLock;
let releaseTurn;
let turn;

export const holdsWriteLock = () => !locks || Boolean(releaseLock);

// Every tab that has ever written holds a turn's lock. Where there are none, tabs answer a call.
export async function isOnlyTab() {
  if (locks) return (await heldTurns()).length <= 1;
  return new Promise((answered) => {
    rollCall.addEventListener("message", () => answered(false), { once: true });
    rollCall.postMessage(CALL);
    setTimeout(answered, CATCH_UP_MS, true);
  });
}

async function heldTurns() {
  const { held } = await locks.query();
  return held.filter(({ name }) => name.startsWith(TURN_LOCK));
}

// Calls back with whether another tab has had the lock since this one did.
export async function takeWriteLock(taken) {
  if (taking || holdsWriteLock()) return;
  taking = true;
  let overtaken = true;
  try {
    const release = await askForLock();
    const lastTurn = await catchUp();
    overtaken = lastTurn !== turn;
    turn = lastTurn + 1;
    releaseTurn?.();
    releaseTurn = await acquire(TURN_LOCK + turn, { mode: "shared" });
    releaseLock = release;
  } catch {
    locks = undefined; // blocked along with storage, so there is nothing to overwrite
  }
  taking = false;
  taken(overtaken);
  if (document.hidden) giveLockUp();
}

function giveLockUp() {
  if (!releaseLock) return;
  attempt(() => write(TURN, String(turn).padStart(12, "0"))); // always as long, so it always fits
  if (storedTurn() !== turn) releaseTurn(); // let nobody wait for a number that will not come
  releaseLock();
  releaseLock = undefined;
}

// Resolves, once the lock is ours, with the function that lets it go.
function acquire(name, options) {
  return new Promise((granted, refused) => {
    let release;
    const keep = () =>
      new Promise((resolve) => {
        release = resolve;
        granted(release);
      });
    locks.request(name, options, keep).catch((error) => {
      if (release && release === releaseLock) giveLockUp(); // stolen
      refused(error);
    });
  });
}

async function askForLock() {
  const ask = () => channel.postMessage("please");
  const asking = setInterval(ask, ASK_EVERY_MS); // again, as it may pass to a third tab first
  ask();
  try {
    return await acquire(WRITE_LOCK, { signal: AbortSignal.timeout(STEAL_AFTER_MS) });
  } catch {
    return await acquire(WRITE_LOCK, { steal: true });
  } finally {
    clearInterval(asking);
  }
}

// Waits for the last holder's writes, and returns the number of its turn.
async function catchUp() {
  const turns = await heldTurns();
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

channel.addEventListener("message", giveLockUp);
rollCall.addEventListener("message", ({ data }) => data === CALL && rollCall.postMessage("here"));
document.addEventListener("visibilitychange", () => document.hidden && giveLockUp());
document.addEventListener("freeze", giveLockUp);
addEventListener("pagehide", giveLockUp);
