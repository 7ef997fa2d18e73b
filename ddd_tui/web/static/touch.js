// Turns a tap into a click, and a drag into scrolling. Left to the browser, a tap would also move
// the focus, and with it raise or drop the keyboard.

const TAP_PIXELS = 12;

/** `type` sends keys to the app. `tapped` is called while the browser handles a tap. */
export function followTouches(screen, type, tapped) {
  const { element, terminal } = screen;
  let touch = null;

  function start({ touches }) {
    const { clientX: x, clientY: y } = touches[0];
    touch = touches.length === 1 ? { x, y, scrolledTo: y, isTap: true } : null;
  }

  function move({ touches: [{ clientX: x, clientY: y }] }) {
    if (!touch) return;
    touch.isTap &&= Math.hypot(x - touch.x, y - touch.y) < TAP_PIXELS;
    const { height } = screen.grid;
    const rows = Math.trunc((touch.scrolledTo - y) / height);
    terminal.scrollLines(rows); // only the line mode has earlier lines
    touch.scrolledTo -= rows * height;
  }

  function end(event) {
    if (touch?.isTap) {
      event.preventDefault();
      if (terminal.modes.mouseTrackingMode !== "none") type(clickAt(touch));
      tapped();
    }
    touch = null;
  }

  /** A mouse's move, press and release, in xterm's SGR form. A margin counts as the next cell. */
  function clickAt({ x, y }) {
    const { grid } = screen;
    const column = within(1 + Math.floor((x - grid.x) / grid.width), terminal.cols);
    const row = within(1 + Math.floor((y - grid.y) / grid.height), terminal.rows);
    return `\x1b[<35;${column};${row}M\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`;
  }

  element.addEventListener("touchstart", start, { passive: true });
  element.addEventListener("touchmove", move, { passive: true });
  element.addEventListener("touchend", end);
}

function within(place, last) {
  return Math.min(Math.max(place, 1), last);
}
