// Shows what the server sends, and sends it what the player does. It has no rule and no sentence.

import { Board } from "./board.js";
import * as device from "./device.js";
import * as trail from "./history.js";
import { Idiomorph } from "./idiomorph.js";
import { Socket } from "./socket.js";

const LOOKING_MS = 300; // nobody answers a question sooner, so such a tap was meant for the last
const READING_MS = 12000;
const CONTROLS = "a[href], button, summary, select, input";
const KEY_NAMES = { " ": "space", "?": "question_mark" };

const root = document.documentElement;
const app = document.getElementById("app");
const connection = document.getElementById("connection");
const spoken = document.getElementById("spoken");

/** The latest `page`, `question`, `trail` and `title` that the server has sent. */
const shown = {};
/** By the number of each message that is not done yet: its control, or "go". */
const pending = new Map();
const scrolls = new Map();
/** The ids of the notices that have been seen, and whether they still show. */
const notices = new Map();
let sent = 0;
let early = null;
let hasBell = false;
let isCalled = false;
let looking;

const board = new Board((move) => act(document.getElementById("go"), "move", move), say);
const socket = new Socket({
  start: () => ({
    type: "start",
    ...trail.place(),
    languages: navigator.languages.join(),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }),
  view: show,
  lost(reason) {
    connection.textContent = reason ?? root.dataset.lost;
    settle(Infinity, true);
  },
  end({ body, text }) {
    connection.textContent = "";
    app.innerHTML = body;
    say([text]);
    focusOnStart();
    device.stayAwake(false);
  },
});

// From the server

function show(view, isFirst) {
  if (isFirst) notices.clear(); // their numbers begin again
  const before = { ...shown, address: location.pathname };
  for (const name of ["page", "question", "trail", "title"]) shown[name] = view[name] ?? shown[name];
  const hasMoved = isFirst ? before.address !== shown.trail.at(-1) : before.page !== shown.page;
  for (const [name, value] of Object.entries(view.root ?? {})) root.setAttribute(name, value);
  if (hasMoved) turnPage(view.body, before.trail ?? []);
  else if (view.body) morph(app, view.body);
  for (const [id, html] of Object.entries(view.parts ?? {})) morph(document.getElementById(id), html);
  board.follow(`${shown.page} ${shown.question}`);
  fadeNotices();
  if (view.done) settle(view.done, view.refused);
  if (![...pending.values()].includes("go")) trail.follow(shown.trail);
  if (hasMoved || (!isFirst && view.question && app.querySelector("[data-asks]"))) holdTaps();
  if (hasMoved || document.activeElement === document.body) focusOnStart(view.focus);
  else if (view.focus && !isFirst) focusOnStart(view.focus);
  say([...(hasMoved ? [shown.title] : []), ...(view.say ?? [])]);
  hasBell = root.dataset.bell === "on";
  if (view.call && hasBell && (view.call === "always" || document.hidden)) device.ring();
  isCalled ||= Boolean(view.call);
  followVisibility();
  if (view.root) followTheme();
  if (isFirst) catchUp(hasMoved);
}

/** Each has its time once, whatever pages are turned meanwhile. */
function fadeNotices() {
  for (const notice of app.querySelectorAll(".fades")) {
    if (!notices.has(notice.id)) {
      notices.set(notice.id, true);
      setTimeout(dismiss, READING_MS, notice.id);
    }
    notice.hidden = !notices.get(notice.id);
  }
}

function dismiss(id) {
  notices.set(id, false);
  fadeNotices();
}

function turnPage(html, before) {
  scrolls.set(before.join(), scrollY);
  app.innerHTML = html;
  scrollTo(0, (shown.trail.length < before.length && scrolls.get(shown.trail.join())) || 0);
}

function morph(element, html) {
  Idiomorph.morph(element, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: (name, node) =>
        !(name === "open" || (name === "value" && node.isEdited) || name === "aria-busy"),
      beforeNodeRemoved(node) {
        if (!node.matches?.(".pair:not(.ghost)") || root.dataset.speed === "off") return true;
        node.id = `gone-${performance.now()}`;
        node.classList.add("leaves");
        setTimeout(() => node.remove(), 400);
        return false;
      },
    },
  });
}

/** The server is done with the messages up to this one. A field that was taken starts afresh. */
function settle(done, refused) {
  for (const [number, control] of pending) {
    if (number > done) break;
    pending.delete(number);
    control.removeAttribute?.("aria-busy");
    if (control.matches?.("form:not([data-live])") && !refused) {
      control.reset();
      noteTyping(control.querySelector("input"), false);
    }
  }
}

/** What the player did while the page was connecting. */
function catchUp(hasMoved) {
  sent = 0;
  connection.textContent = "";
  root.dataset.live = "";
  for (const field of app.querySelectorAll("form[data-live] input")) {
    if (field.value !== field.defaultValue) act(null, field.form.dataset.action, field.value, true);
  }
  early?.[0]?.removeAttribute("aria-busy");
  if (early && !hasMoved) act(...early);
  early = null;
}

function holdTaps() {
  app.classList.add("fresh");
  clearTimeout(looking);
  looking = setTimeout(() => app.classList.remove("fresh"), LOOKING_MS);
}

/** Not into a field unless the page says so, since that would bring up a phone's keyboard. */
function focusOnStart(id) {
  const first = (selector, within = app) =>
    [...(within?.querySelectorAll(selector) ?? [])].find(isInSight);
  const named = first(CONTROLS, document.getElementById(`item-${id}`));
  const listed = id ? null : first(".choices :is(a, button.row, select)");
  (named ?? first("[data-start]") ?? listed ?? first("h1"))?.focus({ preventScroll: !named });
}

function isInSight(element) {
  const isFolded = element.matches("details:not([open]) > :not(summary) *");
  return element.getClientRects().length > 0 && !isFolded;
}

function say(lines) {
  for (const line of lines) {
    spoken.append(Object.assign(document.createElement("p"), { textContent: line }));
  }
  while (spoken.childElementCount > 20) spoken.firstChild.remove();
}

function followVisibility() {
  isCalled &&= document.hidden;
  if (shown.title) document.title = isCalled ? `● ${shown.title}` : shown.title;
  device.stayAwake(Boolean(app.querySelector("[data-awake]")));
}

function followTheme() {
  const colour = getComputedStyle(root).getPropertyValue("--page");
  document.querySelector("[name=theme-color]").content = colour;
}

// From the player

function send(control, message) {
  if (socket.live && socket.send(message)) pending.set(++sent, control ?? "");
}

function act(control, id, text = "", typing = false) {
  if (control?.matches("[aria-busy]:not(select, input)")) return;
  if (socket.live) {
    control?.setAttribute("aria-busy", true);
    send(control, { type: "act", id, text, typing, page: shown.page, question: shown.question });
  } else if (control && !shown.trail) {
    early?.[0].removeAttribute("aria-busy");
    early = [control, id, text];
    control.setAttribute("aria-busy", true);
  }
}

async function press(control) {
  const { action, text, share } = control.dataset;
  if (control.closest(".drawer")?.matches(":popover-open")) control.closest(".drawer").hidePopover();
  if (control.matches(".lane") && skip()) return;
  if (board.click(control)) return;
  if (action) act(control, action, text);
  else if (share && (await device.share(share))) {
    connection.textContent = root.dataset.copied;
    setTimeout(() => socket.live && connection.replaceChildren(), 2000);
  }
}

/** Cuts an animation short. */
function skip() {
  const idle = app.querySelector("#go.idle");
  if (idle) act(idle, "skip");
  return Boolean(idle);
}

function noteTyping(field, isEdited) {
  const left = field.maxLength - field.value.length;
  field.isEdited = isEdited;
  field.nextElementSibling.textContent = left < 20 && isEdited ? `${field.value.length}/${field.maxLength}` : "";
}

app.addEventListener("click", (event) => {
  if (hasBell) device.prepareBell();
  const control = event.target.closest("a, button, [data-seek], .fades");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!control || (control.href && opensElsewhere)) return;
  if (control.matches(".fades")) {
    dismiss(control.id);
  } else if (control.dataset.seek) {
    const { left, width } = control.getBoundingClientRect();
    act(control, "seek", `${Math.round((control.dataset.seek * Math.max(event.x - left, 0)) / width)}`);
  } else if (control.hasAttribute("data-anywhere") && socket.live) {
    event.preventDefault();
    send("go", { type: "go", trail: [...new Set(["/", control.pathname])] });
  } else if (!control.href || (control.dataset.action && (socket.live || !shown.trail))) {
    if (control.href) event.preventDefault();
    press(control);
  }
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target, event.target.dataset.action, event.target.querySelector("input").value);
  event.target.closest(":popover-open")?.hidePopover();
});

app.addEventListener(
  "toggle",
  ({ target, newState }) => target.popover && newState === "open" && target.querySelector("input")?.focus(),
  true,
);

app.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  noteTyping(target, true);
  if (target.form.hasAttribute("data-live")) act(null, target.form.dataset.action, target.value, true);
});

app.addEventListener("change", ({ target }) => {
  if (target.dataset.action) act(target, target.dataset.action, target.value);
});

addEventListener("keydown", (event) => {
  root.toggleAttribute("data-keyboard", true);
  if (hasBell) device.prepareBell();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = KEY_NAMES[event.key] ?? event.key.toLowerCase().replace("arrow", "");
  const confirms = key === "enter" || (key === "space" && !event.target.form);
  if ((confirms && event.repeat) || obeyKey(key, event.target)) event.preventDefault();
});

/** True if the key was the game's, and so is not the browser's. */
function obeyKey(key, target) {
  if (key === "escape" && app.querySelector(":popover-open")) return false;
  if (target.matches("input, select") && !(key === "escape" && !target.value)) {
    if (key === "escape") focusOnStart();
    const leavesField = target.type !== "range" && ["up", "down"].includes(key) && target.form;
    return Boolean(leavesField) && moveFocus(target, key);
  }
  if (board.press(key)) return true;
  if (["enter", "space"].includes(key) && target.matches(CONTROLS)) return false;
  const talk = key === "t" && document.getElementById("field-say");
  if (talk) {
    if (!isInSight(talk)) talk.closest("[popover]").showPopover();
    talk.focus();
    return true;
  }
  const keyed = [...app.querySelectorAll(`[data-keys~="${CSS.escape(key)}"]`)].filter(
    (each) => !each.closest(".also") || each.closest("li").contains(target),
  );
  const control = keyed.find((each) => !each.hidden) ?? keyed[0];
  control?.click();
  return Boolean(control) || moveFocus(target, key);
}

/** Up and down go through a list, as in the terminal. */
function moveFocus(target, key) {
  const step = { up: -1, down: 1 }[key];
  const rows = [...app.querySelectorAll(`:is(.choices, .options, .bar) :is(${CONTROLS})`)].filter(
    (each) => isInSight(each) && !each.matches(".also *, .field button, :disabled"),
  );
  if (!step || !rows.length) return false;
  rows.at((Math.max(rows.indexOf(target), step < 0 ? 0 : -1) + step) % rows.length).focus();
  return true;
}

document.addEventListener("visibilitychange", followVisibility);
addEventListener("pointerdown", () => root.removeAttribute("data-keyboard"));
addEventListener("touchstart", () => {}, { passive: true }); // or an iPhone shows no :active
trail.listen((addresses) => send("go", { type: "go", trail: addresses }));
followTheme();

// A button that was tapped before this script came has kept the focus.
if (document.activeElement.matches("button[data-action]:not(:focus-visible)")) {
  press(document.activeElement);
}
