// What this tab remembers over a reload: by which link it came, and at which page it was.

const KEY = "arrived-at";
const PAGE_KEY = "page";
let arrivedAt = null;
let at = "/";
try {
  arrivedAt = sessionStorage.getItem(KEY);
  at = sessionStorage.getItem(PAGE_KEY) ?? at;
} catch {
  // Storage is switched off, so a reload counts as a first visit.
}

/** `back` asks for the place that this browser was last in. A new invitation is no way back. */
export function destination() {
  const path = location.pathname;
  return { path, at, back: arrivedAt !== null && (path === "/" || path === arrivedAt) };
}

export function noteArrival() {
  // A code for linking works once, and is a secret.
  if (location.pathname.startsWith("/link/")) history.replaceState(null, "", "/");
  arrivedAt = location.pathname;
  remember(KEY, arrivedAt);
}

export function notePage(address) {
  at = address;
  remember(PAGE_KEY, address);
}

function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // As above.
  }
}
