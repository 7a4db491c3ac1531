// What Python needs to know of this device to keep its saves safe.
import { knownNames } from "../pictures/store.js";
import { isHomeScreenApp, isIos, isSafari } from "./platform.js";
import { attempt, usedByOthers } from "./storage.js";
import { report } from "./tap-queue.js";

export const describeDevice = () => ({
  erases_storage:
    isSafari && !navigator.standalone && !matchMedia("(display-mode: standalone)").matches,
  ios: isIos,
  home_screen: isHomeScreenApp,
  room: isSafari || isIos ? 2_500_000 : 5_000_000,
});

export async function reportStorage() {
  const persistent = Boolean(await navigator.storage?.persisted?.().catch(() => false));
  const held = { used_by_others: attempt(usedByOthers) ?? 0, pictures: knownNames() };
  report("host.device", JSON.stringify({ persistent, ...held }));
}
