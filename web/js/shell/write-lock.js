// Only the tab that holds the write lock, a Web Lock, may write. It keeps the lock between taps, so
// that they are handled inside their events, and gives it up when asked or hidden.
//
// A holder shows its turn's number in the name of a second lock, for the next holder to wait for.
import { isUnanswered, mayWrite, takeTurn } from "./lockless.js";
import { catchUpWith, storedTurn, storeTurn } from "./turns.js";

// Never change these strings, or TURN: a tab running an older version takes turns by them.
const WRITE_LOCK = "delveclock:pen";
const TURN_LOCK = "delveclock:turn:";
const ASK_EVERY_MS = 50;
const STEAL_AFTER_MS = 10_000; // the holder may be hung, or behind a print dialog

const channel = new BroadcastChannel(WRITE_LOCK);

let locks = navigator.locks;
let taking = false;
let releaseLock;
let releaseTurn;
let turn;

export const holdsWriteLock = () => (locks ? Boolean(releaseLock) : mayWrite());

// Every tab that has ever written holds a turn's lock. Where there are none, tabs answer a call.
export const isOnlyTab = async () => (locks ? (await heldTurns()).length <= 1 : isUnanswered());

async function heldTurns() {
  const { held } = await locks.query();
  return held.filter(({ name }) => name.startsWith(TURN_LOCK));
}

// Calls back with whether another tab has had the lock since this one did.
export async function takeWriteLock(taken) {
  if (taking || holdsWriteLock()) return;
  if (!locks) return takeTurn(taken);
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
  if (!storeTurn(turn)) releaseTurn(); // let nobody wait for a number that will not come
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
  await catchUpWith(last);
  return Math.max(last, storedTurn());
}

channel.addEventListener("message", giveLockUp);
document.addEventListener("visibilitychange", () => document.hidden && giveLockUp());
document.addEventListener("freeze", giveLockUp);
addEventListener("pagehide", giveLockUp);
