// Makes an element's contents match new HTML, keeping focus, caret and what is being typed.
import { Idiomorph } from "idiomorph";

const NOT_TYPED = "button checkbox color file image radio range reset submit".split(" ");

export const isTextField = (element) =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && !NOT_TYPED.includes(element.type));

export function patch(element, html) {
  let typing;
  const callbacks = {
    beforeNodeMorphed(old, fresh) {
      if (old.isEqualNode(fresh)) return false; // faster, and it spares half-filled forms
      if (old === document.activeElement && isBeingTyped(old) && isSameField(old, fresh)) {
        typing = old;
        old.defaultValue = fresh.defaultValue;
      }
      return true;
    },
    beforeAttributeUpdated(name, old, change) {
      if (name === "value") return old !== typing;
      return !(name === "open" && change === "remove"); // dialogs, and details that the user opened
    },
  };
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", callbacks });
}

const isBeingTyped = (field) => isTextField(field) && field.value !== field.defaultValue;
const isSameField = (old, fresh) =>
  old.name === fresh.name && old.dataset.arg === fresh.dataset.arg;

export function showTheme(theme) {
  const { dataset } = document.documentElement;
  if (!theme) delete dataset.theme;
  else if (dataset.theme !== theme) dataset.theme = theme;
}

// Drops what the user did to a control, leaving it as Python last drew it.
export function revert(control) {
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.selected = option.defaultSelected;
  } else if (control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else if (control.type === "radio") {
    for (const each of document.getElementsByName(control.name)) each.checked = each.defaultChecked;
  } else if (control.value !== control.defaultValue) {
    control.value = control.defaultValue;
  }
}
