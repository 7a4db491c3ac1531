// The queue of taps on their way to Python. It is empty between events, unless Python is not up,
// another tab has the write lock, or a later archive is being fetched.
import { fetchLater } from "./python.js";
import { root } from "./site.js";
import { hideProgress, reason, showFailure } from "./start-up.js";
import { isSaveKey, revision } from "./storage.js";
import { keepScreen } from "./stored-screen.js";
import { holdsWriteLock, takeWriteLock } from "./write-lock.js";

const ONE_SAVE_MS = 30; // one save is several writes

const queue = [];
const shownRevision = revision();
let seenRevision = shownRevision;
let stale = false; // another tab has written since Python last read
let busy = false;
let muted = false; // while the page is redrawn: a patch's own blur is no tap
let app; // browser.py's handle, page and mount, and index.js's draw and started
let readyAt = Number.POSITIVE_INFINITY;
let movedOn = false;
let tappedEarly = false;

export function connect(functions) {
  app = functions;
  queue.unshift({ tap: { name: "host.start" } });
  queueMicrotask(pump); // once PyScript's script has returned
}

export function report(name, value = "") {
  queue.push({ tap: { name, value } });
  pump();
}

// `control` shows as pending while the tap waits. `settle` is told which regions were redrawn.
// `ignored` is called if a refused value stood in the tap's way, which redraws nothing.
export function send(tap, control, { data, settle, ignored } = {}) {
  if (muted || !root.hasAttribute("data-ready")) return;
  queue.push({ tap, control, data, settle, ignored });
  pump();
}

// Whether one of the referee's own taps waits for another tab to hand over the write lock.
export const isTapWaiting = () =>
  root.hasAttribute("data-ready") && !holdsWriteLock() && queue.some(({ control }) => control);

export function muteTaps(mute) {
  muted = mute;
}

// Like send, but the first one made before Python was up is kept. Returns whether this one was.
// An event from then can also arrive late, having waited while Python held the thread.
export function sendOrKeep(event, tap, control, options) {
  if (event.timeStamp >= readyAt || (!event.isTrusted && root.hasAttribute("data-ready"))) {
    send(tap, control, options);
    return true;
  }
  if (tappedEarly) return false;
  tappedEarly = true;
  queue.push({ tap, control, ...options, early: event.type === "click" ? "tap" : "change" });
  pump();
  return true;
}

export function followOtherTabs() {
  let timer;
  addEventListener("storage", ({ key }) => {
    if (key !== null && !isSaveKey(key)) return;
    stale = true;
    clearTimeout(timer);
    timer = setTimeout(pump, ONE_SAVE_MS);
  });
  const prepare = () => document.hidden || takeWriteLock(lockTaken);
  document.addEventListener("visibilitychange", prepare);
  addEventListener("focus", prepare);
  prepare(); // so that the lock is ours before the first tap
}

function lockTaken(overtaken) {
  stale ||= overtaken;
  pump();
}

function pump() {
  while (app && !busy) {
    if (queue.length && !holdsWriteLock()) {
      takeWriteLock(lockTaken);
      break;
    }
    if (root.hasAttribute("data-ready") && (stale || revision() !== seenRevision)) {
      stale = false;
      deliver({ tap: { name: "host.storage" } }); // only reads, so it needs no lock
    } else if (queue.length) {
      deliver(queue.shift());
    } else {
      break;
    }
  }
  for (const { control } of queue) showPending(control, true);
}

function deliver(entry) {
  const starting = !root.hasAttribute("data-ready");
  if (starting) {
    stale = false;
    movedOn = revision() !== shownRevision;
  }
  showPending(entry.control, false);
  const missed = entry.early && (movedOn || !stillOffered(entry));
  const tap = missed ? { name: "host.missed" } : entry.tap;
  busy = true;
  try {
    const frame = JSON.parse(app.handle(JSON.stringify(tap), entry.data));
    seenRevision = revision();
    if (frame.needs) return mountLater(frame.needs, entry);
    keepScreen(frame, app.page);
    app.draw(frame, entry);
    if (frame.refused.length) entry.ignored?.();
    if (frame.must_save) queue.unshift({ tap: { name: "host.save" } });
    if (starting) becomeReady();
  } catch (error) {
    giveUp(error); // Python draws its own bugs, so this is the interpreter itself
  }
  busy = false;
}

function giveUp(error) {
  app = undefined;
  showFailure(error);
}

// The stored screen may have offered something, such as a toast's button, that a reload ends.
function stillOffered({ tap, early }) {
  const controls = document.querySelectorAll(`[data-${early}="${CSS.escape(tap.name)}"]`);
  const offers = (control) => !control.matches(":disabled, [aria-disabled=true]");
  return [...controls].some((each) => (each.dataset.arg ?? "") === tap.arg && offers(each));
}

function becomeReady() {
  readyAt = performance.now();
  hideProgress();
  root.toggleAttribute("data-ready", true);
  app.started();
}

async function mountLater(part, entry) {
  queue.unshift(entry.replaces ?? entry); // if they come at the second try, nothing has failed
  try {
    app.mount(part, await fetchLater(part));
  } catch (error) {
    if (entry.tap.name === "host.failed") return giveUp(error); // even saying so needs them
    const tap = { name: "host.failed", value: reason(error) };
    queue[0] = { tap, control: entry.control, replaces: entry };
  }
  busy = false;
  pump();
}

function showPending(control, pending) {
  control?.toggleAttribute("data-pending", pending);
  if (pending) control?.setAttribute("aria-busy", "true");
  else control?.removeAttribute("aria-busy");
}
