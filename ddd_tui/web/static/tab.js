// What this tab remembers over a reload: that it has been in the game, and by which address.

const KEY = "arrived-at";
let arrivedAt = null;
try {
  arrivedAt = sessionStorage.getItem(KEY);
} catch {
  // Storage is switched off, so a reload counts as a first visit.
}

/** `back` asks for the place that this browser was last in. A new invitation is no way back. */
export function destination() {
  const path = location.pathname;
  return { path, back: arrivedAt !== null && (path === "/" || path === arrivedAt) };
}

export function noteArrival() {
  // A code for linking works once, and is a secret.
  if (location.pathname.startsWith("/link/")) history.replaceState(null, "", "/");
  arrivedAt = location.pathname;
  try {
    sessionStorage.setItem(KEY, arrivedAt);
  } catch {
    // As above.
  }
}
