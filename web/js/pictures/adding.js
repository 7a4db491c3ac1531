// A picture that is picked, dropped or pasted. Python is told its name and size, or what went wrong.
import { delegate, readTap } from "../shell/controls.js";
import { topDialog } from "../shell/dialogs.js";
import { send } from "../shell/tap-queue.js";
import { spare } from "./clearing.js";
import { scaledDown } from "./scaling.js";
import { keepPicture } from "./store.js";

const PICKER = "input[data-picture-file]";

// While a picker is in sight, a drop or a paste anywhere is meant for it.
export function listenToPictures() {
  delegate("change", PICKER, async (picker) => {
    await add(picker, picker.files[0]);
    picker.value = ""; // so that picking the same file again is a change
  });
  for (const type of ["drop", "paste"]) {
    document.addEventListener(type, (event) => {
      const pickers = [...(topDialog() ?? document).querySelectorAll(PICKER)];
      const picker = pickers.find((each) => each.offsetParent);
      const file = (event.dataTransfer ?? event.clipboardData)?.files[0];
      if (!picker || !file) return;
      event.preventDefault();
      add(picker, file);
    });
  }
}

async function add(picker, file) {
  if (!file) return;
  const tap = { ...readTap(picker.dataset.pictureFile, picker), value: file.name };
  const name = newName();
  const settle = spare(name);
  const label = picker.parentElement;
  label.setAttribute("data-pending", "");
  try {
    if (file.size > Number(picker.dataset.limit)) throw new Error("large");
    const { picture, width, height } = await scaledDown(file);
    const kept = await keepPicture(name, picture);
    tap.fields = { picture: name, size: `${width} ${height}`, kept: kept ? "1" : "" };
  } catch (error) {
    tap.fields = { fault: error.message };
  }
  label.removeAttribute("data-pending");
  send(tap, picker, { settle });
}

// Plain http has no randomUUID, and no digest.
function newName() {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}
