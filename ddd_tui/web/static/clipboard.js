// Copies text for the app. Browsers allow that only soon after a tap or a key, an iPhone only
// during one, and on plain http only in the old way. Where all else fails, there is a button.

import { showCopied } from "./status.js";

const dialog = document.getElementById("copying");
const field = dialog.querySelector("textarea");

/** `done` is called when the focus is free again. */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    showCopied();
  } catch {
    field.value = text;
    dialog.onclose = done;
    if (!dialog.open) dialog.showModal();
    copyField();
  }
}

/** If even this is refused, the text stays in sight, to be copied by hand. */
function copyField() {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) {
    dialog.close();
    showCopied();
  }
}

dialog.querySelector("[name=copy]").addEventListener("click", copyField);
dialog.querySelector("[name=close]").addEventListener("click", () => dialog.close());
