// A real text field for phones, shown while the app asks for text.
//
// An iPhone raises its keyboard only during a tap. An Android keyboard reports no keys, and
// rewrites whole words. So the field is left to itself, and each change is sent as the Backspaces
// and letters that make the same change in the app.

import { byTouch, isKeyboardUp } from "./layout.js";

const BACKSPACE = "\x7f";
const LINGER_MS = 150; // the keyboard stays up if one question follows another
const KEYS = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", Escape: "\x1b" };

export class TypingBar {
  #form;
  #field;
  #type;
  #closed;
  #sent = [];
  #hiding;

  /** `type` sends keys to the app. `closed` is called when the bar has gone. */
  constructor(form, type, closed) {
    this.#form = form;
    this.#field = form.querySelector("input");
    this.#type = type;
    this.#closed = closed;
    this.#field.addEventListener("input", () => this.#sendChange());
    this.#field.addEventListener("keydown", (event) => this.#sendOtherKey(event));
    // The button must not take the focus, or the keyboard would drop after every line.
    form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      type("\r");
      this.#empty();
    });
  }

  expect(expected) {
    if (!byTouch.matches) return;
    clearTimeout(this.#hiding);
    this.#empty();
    if (expected) {
      this.#form.hidden = false;
      this.#field.focus({ preventScroll: true }); // enough on Android
    } else {
      this.#hiding = setTimeout(() => this.#hide(), LINGER_MS);
    }
  }

  /** To be called during a tap, which is when an iPhone allows it. */
  raiseKeyboard() {
    if (this.#form.hidden || isKeyboardUp()) return;
    this.#field.blur();
    this.#field.focus({ preventScroll: true });
  }

  #hide() {
    if (this.#form.hidden) return;
    this.#field.blur();
    this.#form.hidden = true;
    this.#closed();
  }

  #empty() {
    this.#field.value = "";
    this.#sent = [];
  }

  #sendChange() {
    const letters = [...this.#field.value];
    let same = 0;
    while (same < letters.length && letters[same] === this.#sent[same]) same++;
    this.#type(BACKSPACE.repeat(this.#sent.length - same) + letters.slice(same).join(""));
    this.#sent = letters;
  }

  /** Backspace in an empty field takes from the text that the app's own field began with. */
  #sendOtherKey(event) {
    const key = event.key === "Backspace" && !this.#field.value ? BACKSPACE : KEYS[event.key];
    if (key && !event.isComposing) {
      event.preventDefault();
      this.#type(key);
    }
  }
}
