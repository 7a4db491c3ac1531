// The page's side of the service worker: when it is ready, and when an update is.
import { root, site } from "./site.js";
import { attempt } from "./storage.js";
import { report } from "./tap-queue.js";

const workers = attempt(() => navigator.serviceWorker); // absent on plain http
let registration;

// From the very start, since another tab may agree to an update while this one is loading.
export function followUpdates() {
  let controlled = Boolean(workers?.controller);
  workers?.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    else askBuild(workers.controller);
    controlled = true;
  });
  workers?.addEventListener("message", ({ data }) => {
    if (data.build !== site.build) return report("host.update_ready");
    if (root.hasAttribute("data-offline-ready")) return;
    root.toggleAttribute("data-offline-ready", true);
    report("host.offline_ready");
  });
}

// Only once the app is ready: filling the cache would slow a first visit.
export async function prepareOffline() {
  if (!workers) return;
  workers.startMessages();
  if (workers.controller) askBuild(workers.controller);
  registration = await workers.register("sw.js").catch(() => undefined);
  registration ??= await workers.getRegistration().catch(() => undefined);
  if (!registration) return;
  if (!workers.controller) registration.active?.postMessage("claim"); // after a forced reload
  watchForUpdate();
  registration.addEventListener("updatefound", watchForUpdate);
  // An installed app can stay open for weeks.
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

export function applyUpdate() {
  if (registration?.waiting) registration.waiting.postMessage("take over");
  else location.reload();
}

// Everything is cached for this page only if the worker is of the same build.
const askBuild = (worker) => worker.postMessage("which build?");

function watchForUpdate() {
  const offer = () => registration.waiting && registration.active && report("host.update_ready");
  registration.installing?.addEventListener("statechange", ({ target }) => {
    if (target.state === "installed") offer();
  });
  offer();
}
