// Keeps the screen on. The browser drops the lock whenever the page is hidden.
let wanted = false;
let request; // resolves to the lock, or to nothing if it was refused

export function stayAwake(awake) {
  wanted = awake;
  if (awake && !document.hidden) {
    request ??= acquire();
  } else {
    request?.then((lock) => lock?.release());
    request = undefined;
  }
}

function acquire() {
  const forget = () => {
    if (request === mine) request = undefined; // so the next tap asks again
  };
  const mine = navigator.wakeLock?.request("screen").then((lock) => {
    lock.addEventListener("release", forget);
    return lock;
  }, forget);
  return mine;
}

document.addEventListener("visibilitychange", () => stayAwake(wanted));
