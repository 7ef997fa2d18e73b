// The WebSocket. It is opened again whenever it is lost, until the server ends the session.

const PING_MS = 5000;
const ANSWER_MS = 8000;
const ANSWER_AFTER_WAKING_MS = 3000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// After that, a tab that is out of sight waits, so that it takes no seat from another device.
const UNSEEN_RETRIES_MS = 60000;

export class Socket {
  #on;
  #socket = null;
  #ended = false;
  #lostAt = 0;
  #reason;
  #retryMs = FIRST_RETRY_MS;
  #retry;
  #deadline = null;
  /** Whether this connection has had a view. Until then nothing but its start is sent. */
  live = false;

  /** `on.start` gives the first message. `view`, `lost` and `end` are told what has happened. */
  constructor(on) {
    this.#on = on;
    setInterval(() => this.#ping(ANSWER_MS), PING_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("pagehide", () => this.#drop());
    this.#open();
  }

  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    socket.onopen = () => this.send(this.#on.start());
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#expectAnswer(ANSWER_MS);
  }

  #receive(message) {
    this.#stopExpecting();
    if (message.type === "view") {
      const isFirst = !this.live;
      this.live = true;
      this.#lostAt = 0;
      this.#reason = undefined;
      this.#on.view(message, isFirst);
    } else if (message.type === "end") {
      this.#ended = true;
      this.#drop();
      this.#on.end(message);
    } else if (message.type === "pause") {
      this.#reason = message.text;
      this.#lose();
    } else if (this.live) {
      this.#retryMs = FIRST_RETRY_MS; // only now, so that one that fails at once is not hurried
    }
  }

  // A socket can look open long after the network under it has gone.

  #ping(patienceMs) {
    if (this.send({ type: "ping" })) this.#expectAnswer(patienceMs);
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
    if (this.live) {
      this.#stopExpecting();
      this.#ping(ANSWER_AFTER_WAKING_MS);
    } else if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.#open();
    }
  }

  #lose() {
    this.#drop();
    this.#on.lost(this.#reason);
    this.#lostAt ||= Date.now();
    const mayRetry = () => !document.hidden || Date.now() - this.#lostAt < UNSEEN_RETRIES_MS;
    const delay = this.#retryMs * (0.5 + Math.random() / 2); // not everybody at the same moment
    this.#retry = setTimeout(() => mayRetry() && this.#open(), delay);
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
    this.live = false;
  }
}
