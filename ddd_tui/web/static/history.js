// Keeps the browser's history like the server's stack of pages, with one entry for each page.
// An entry holds the trail of addresses that leads to it, and the depth of the tab's first entry.

const LONGEST_TRAIL = 12;

let wanted = null;
let stepping = false;

/** Where the tab is. It is `fresh` if it has come by a link, and has been shown nothing yet. */
export function place() {
  const trail = history.state?.trail.slice(-LONGEST_TRAIL);
  return { trail: trail ?? [location.pathname], fresh: !trail };
}

/** Make the history agree with this trail. */
export function follow(trail) {
  wanted = trail;
  if (stepping) return;
  const depth = history.state?.trail.length ?? trail.length;
  const first = history.state?.first ?? depth;
  const steps = depth - Math.max(trail.length, first);
  if (steps > 0) {
    stepping = true;
    history.go(-steps);
    return;
  }
  const entry = (length) => [
    { trail: trail.slice(0, length), first: Math.min(first, trail.length) },
    "",
    trail[length - 1],
  ];
  const kept = entry(Math.min(depth, trail.length));
  if (JSON.stringify(kept[0]) !== JSON.stringify(history.state)) history.replaceState(...kept);
  for (let length = depth + 1; length <= trail.length; length++) {
    history.pushState(...entry(length));
  }
}

/** `moved` is told when the player has gone Back or Forward. */
export function listen(moved) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const wasOurs = stepping;
    stepping = false;
    if (wasOurs) follow(wanted);
    else moved(place().trail);
  });
}
