// How wide a cell should be, in CSS pixels. A cell is twice as high as it is wide.

export const LEAST = { columns: 40, rows: 24 };
const PHONE_COLUMNS = 43;
const DESKTOP = { columns: 120, rows: 40 };
const WALL = { columns: 100, rows: 30 };
const WIDEST_PHONE = 600;
const [TINY, SMALL, LARGE] = [5, 8, 18];
const LOWEST_KEYBOARD = 120;

export const byTouch = matchMedia("(pointer: coarse)");

/** Browsers do not say so, but a phone's keyboard covers a part of the window. */
export function isKeyboardUp() {
  return innerHeight - visualViewport.height * visualViewport.scale > LOWEST_KEYBOARD;
}

/** The width at which the terminal looks best in a box of this size. */
export function bestCellWidth(box) {
  const shortSide = Math.min(screen.width, screen.height);
  if (!byTouch.matches || shortSide >= WIDEST_PHONE) {
    // A projector is read from across a room, so its letters grow with the window.
    if (location.pathname.startsWith("/standings")) {
      return shrunkToFit(roundedDown(Math.max(widthToFit(box, WALL), SMALL)), box);
    }
    const wanted = Math.min(Math.max(widthToFit(box, DESKTOP), SMALL), LARGE);
    return shrunkToFit(roundedDown(wanted), box);
  }
  // Sideways, a phone keeps its letters readable, and the app asks for it to be turned.
  const sideways = box.width > box.height && box.width > shortSide;
  const width = sideways ? shortSide : box.width;
  const wanted = Math.max(roundedDown(width / PHONE_COLUMNS + step() / 2), SMALL);
  return sideways ? wanted : shrunkToFit(wanted, box);
}

/** No more than `width`, and less if that is what it takes to show the smallest screen. */
export function shrunkToFit(width, box) {
  return Math.max(Math.min(width, roundedDown(widthToFit(box, LEAST))), TINY);
}

/** How many cells of this width a box holds. */
export function cellsIn(box, width) {
  const count = (length, each) => Math.max(Math.floor(length / each), 2);
  return { width, columns: count(box.width, width), rows: count(box.height, 2 * width) };
}

function widthToFit(box, { columns, rows }) {
  return Math.min(box.width / columns, box.height / rows / 2);
}

// Browsers round the places of letters, so odd fractions would put the columns out of line.
function roundedDown(width) {
  return Math.floor(width / step()) * step();
}

function step() {
  return devicePixelRatio >= 2 ? 0.5 : 1;
}
