// What Python can ask of the page, by the "do" of an order in Frame.orders.
import { download } from "./download.js";
import { applyUpdate } from "./offline.js";

export const ORDERS = {
  clear_fragment: () => history.replaceState(null, "", location.pathname + location.search),
  download,
  focus: ({ id }) => document.getElementById(id)?.focus(),
  persist: () => navigator.storage?.persist?.().catch(() => {}),
  print: () => print(),
  top: () => scrollTo(0, 0),
  update: applyUpdate,
};
