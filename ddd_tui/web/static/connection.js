// The WebSocket. It is opened again whenever it is lost, until the server ends the session.

import * as tab from "./tab.js";

const PING_MS = 5000;
const ANSWER_MS = 8000;
const ANSWER_AFTER_WAKING_MS = 3000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const LONGEST_MESSAGE = 16384;

export class Connection {
  #size;
  #on;
  #socket = null;
  #began = false;
  #ended = false;
  #reason;
  #retryMs = FIRST_RETRY_MS;
  #retry;
  #deadline = null;

  /** `size` gives the terminal's columns and rows. `on` has a function for each event. */
  constructor(size, on) {
    this.#size = size;
    this.#on = on;
    setInterval(() => this.#ping(ANSWER_MS), PING_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("pagehide", () => this.#drop());
  }

  open() {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const language = document.documentElement.lang;
      this.#send({ type: "start", ...tab.destination(), language, ...this.#size() });
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#expectAnswer(ANSWER_MS);
  }

  /** Keys that are pressed while the connection is down are dropped: they would be blind moves. */
  type(keys) {
    if (!this.#began) return;
    const bytes = new TextEncoder().encode(keys);
    for (let start = 0; start < bytes.length; start += LONGEST_MESSAGE) {
      this.#socket.send(bytes.subarray(start, start + LONGEST_MESSAGE));
    }
  }

  reportSize() {
    this.#send({ type: "resize", ...this.#size() });
  }

  #send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #receive(data) {
    this.#stopExpecting();
    if (typeof data !== "string") {
      if (!this.#began) this.#begin();
      this.#on.output(new Uint8Array(data));
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "end") {
      this.#ended = true;
      this.#drop();
      this.#on.ended(message.text);
    } else if (message.type === "pause") {
      this.#reason = message.text;
      this.#lose();
    } else if (message.type === "text" || message.type === "copy") {
      this.#on[message.type](message);
    } else if (message.type === "address") {
      tab.notePage(message.address);
    } else if (message.type === "pong" && this.#began) {
      this.#retryMs = FIRST_RETRY_MS; // only now, so that one that fails at once is not hurried
    }
  }

  #begin() {
    this.#began = true;
    this.#reason = undefined;
    tab.noteArrival();
    this.#on.began();
  }

  // A socket can look open long after the network under it has gone.

  #ping(patienceMs) {
    if (!document.hidden && this.#send({ type: "ping" })) this.#expectAnswer(patienceMs);
  }

  #expectAnswer(patienceMs) {
    this.#deadline ??= setTimeout(() => this.#lose(), patienceMs);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = null;
  }

  #wake() {
    if (this.#ended || document.hidden) return;
    this.#retryMs = FIRST_RETRY_MS;
    if (this.#began) {
      this.#stopExpecting();
      this.#ping(ANSWER_AFTER_WAKING_MS);
    } else if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.open();
    }
  }

  /** A tab that is out of sight waits, so that it takes no seat from another device. */
  #lose() {
    this.#drop();
    this.#on.lost(this.#reason);
    const delay = this.#retryMs * (0.5 + Math.random() / 2); // not everybody at the same moment
    this.#retry = setTimeout(() => document.hidden || this.open(), delay);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #drop() {
    clearTimeout(this.#retry);
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#began = false;
  }
}
