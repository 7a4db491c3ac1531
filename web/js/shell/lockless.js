// Plain http has no Web Locks. There a lone tab just writes. Once it has heard of another, it
// writes only inside an IndexedDB transaction, which no two tabs can have at once.
import { openDatabase } from "./database.js";
import { CATCH_UP_MS, catchUpWith, storedTurn, storeTurn } from "./turns.js";

const CALL = "delveclock:who is there?"; // never change it: an older version answers to it
const DATABASE = "delveclock:turns";
const LAST = "last"; // the store, and its one key

const rollCall = new BroadcastChannel(CALL);

let takesTurns = false;
let isOurTurn = false;
let isWaiting = false;
let ourLast;

export const mayWrite = () => !takesTurns || isOurTurn;

export function isUnanswered() {
  return new Promise((answered) => {
    rollCall.addEventListener("message", () => answered(false), { once: true });
    rollCall.postMessage(CALL);
    setTimeout(answered, CATCH_UP_MS, true);
  });
}

// The turn lasts for the call to `act`, which is told whether another tab has had one meanwhile.
export async function takeTurn(act) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    const database = await openDatabase(DATABASE, LAST);
    let awaited = await tryTurn(database, act, 0);
    while (awaited) {
      await catchUpWith(awaited);
      awaited = await tryTurn(database, act, awaited);
    }
    database.close();
  } catch {
    takesTurns = isWaiting = false; // IndexedDB is blocked, and play must go on
    act(true);
  }
}

// Resolves with the turn whose writes have yet to arrive, or with 0 once it has acted.
function tryTurn(database, act, awaited) {
  return new Promise((resolve, onerror) => {
    const store = database.transaction(LAST, "readwrite").objectStore(LAST);
    const onsuccess = ({ target: { result: last = 0 } }) => {
      if (storedTurn() < last && last !== awaited) return resolve(last);
      [isWaiting, isOurTurn] = [false, true];
      act(last !== ourLast);
      [isOurTurn, ourLast] = [false, last + 1];
      if (storeTurn(ourLast)) store.put(ourLast, LAST);
      resolve(0);
    };
    Object.assign(store.get(LAST), { onsuccess, onerror });
  });
}

rollCall.addEventListener("message", ({ data }) => {
  takesTurns = true;
  if (data === CALL) rollCall.postMessage("here");
});
if (!navigator.locks) rollCall.postMessage(CALL);
