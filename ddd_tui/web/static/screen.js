// The terminal, kept as large as the part of the window that is in sight.

import { LEAST, bestCellWidth, byTouch, narrower, shrunkToFit } from "./layout.js";
import { Unicode11Addon } from "./xterm/addon-unicode11.mjs";
import { Terminal } from "./xterm/xterm.mjs";

// Ours has the board's shapes. The others have letters of nearly the same width.
const BOARD_FONT = '"Derby Board"';
const FONTS = `${BOARD_FONT}, Menlo, "DejaVu Sans Mono", "Cascadia Mono", "Lucida Console", monospace`;
const THEME = { background: "#11141b", foreground: "#ece9e0", cursor: "#ffd479" };
const FULL_RESET = "\x1bc";

export class Screen {
  #roomy = null;

  static async open(element) {
    // Cells are measured once. Without the font the board is uglier, but still there.
    await document.fonts.load(`16px ${BOARD_FONT}`).catch(() => {});
    return new Screen(element);
  }

  constructor(element) {
    this.element = element;
    this.terminal = new Terminal({ fontFamily: FONTS, theme: THEME, allowProposedApi: true });
    this.terminal.loadAddon(new Unicode11Addon()); // an emoji is two cells, as the server counts
    this.terminal.unicode.activeVersion = "11";
    this.terminal.open(element);
    this.terminal.onWriteParsed(() => this.#colourMargins());
    // On a phone, text is typed in the typing bar. A real keyboard still works here.
    if (byTouch.matches) this.terminal.textarea.inputMode = "none";
    element.addEventListener("click", () => this.focus());
    visualViewport.addEventListener("resize", followVisiblePart);
    visualViewport.addEventListener("scroll", followVisiblePart);
    new ResizeObserver(() => this.#fit()).observe(element);
    this.#fit();
    this.focus();
  }

  get size() {
    return { columns: this.terminal.cols, rows: this.terminal.rows };
  }

  /** Where the cells are in the window, and the size of one. */
  get grid() {
    const cells = this.element.querySelector(".xterm-screen").getBoundingClientRect();
    const { columns, rows } = this.size;
    return { x: cells.x, y: cells.y, width: cells.width / columns, height: cells.height / rows };
  }

  write(bytes) {
    this.terminal.write(bytes);
  }

  clear() {
    this.terminal.write(FULL_RESET); // in turn, after whatever is still being drawn
  }

  focus() {
    this.terminal.focus();
  }

  /** Whether any lines are left, once all that has come is drawn. */
  async hasText() {
    await new Promise((resolve) => this.terminal.write("", resolve));
    const buffer = this.terminal.buffer.active;
    return buffer.type === "normal" && buffer.baseY + buffer.cursorY > 0;
  }

  #fit() {
    const box = this.element.getBoundingClientRect();
    const most = this.element.dataset;
    // The typing bar and a phone's keyboard take height. They must not change the app's columns,
    // nor leave it too few rows: the letters shrink instead.
    const typing = !document.getElementById("typing").hidden;
    const before = typing && this.#roomy?.boxWidth === box.width ? this.#roomy : null;
    const squeezed = before?.rows >= LEAST.rows;
    let width = squeezed ? shrunkToFit(before.width, box) : (before?.width ?? bestCellWidth(box));
    let [columns, rows] = this.#cellsThatFit(box, width);
    if (rows === LEAST.rows - 1 && width === shrunkToFit(width, box) && narrower(width)) {
      [columns, rows] = this.#cellsThatFit(box, (width = narrower(width))); // rows were rounded up
    }
    if (squeezed) [columns, rows] = [before.columns, Math.max(rows, LEAST.rows)];
    if (!before) this.#roomy = { boxWidth: box.width, width, columns, rows };
    this.terminal.resize(Math.min(columns, most.columns), Math.min(rows, most.rows));
    // Cells drift a little to the right along a row. Starting just short of a whole pixel, the
    // edges of all rows are still rounded to the same one.
    const spare = Math.max(box.width - this.grid.width * this.terminal.cols, 0);
    const margin = Math.floor(spare / 2) - 0.3 / devicePixelRatio;
    this.terminal.element.style.marginLeft = `${margin}px`;
  }

  #cellsThatFit(box, cellWidth) {
    // Up to a size that browsers take as it is, where they would round another one down.
    this.terminal.options.fontSize = Math.ceil((cellWidth / letterWidth()) * 100 + 0.5) / 100;
    const counts = [box.width / cellWidth, box.height / this.grid.height];
    return counts.map((count) => Math.max(Math.floor(count + 0.02), 2));
  }

  /** The few pixels around the cells take the colour of the player's theme. */
  #colourMargins() {
    const corner = this.terminal.buffer.active.getLine(0).getCell(0);
    const hex = corner.getBgColor().toString(16).padStart(6, "0");
    const colour = corner.isBgRGB() ? `#${hex}` : THEME.background;
    const browserBar = document.querySelector("meta[name=theme-color]");
    if (browserBar.content !== colour) {
      browserBar.content = colour;
      document.documentElement.style.setProperty("--margin", colour);
    }
  }
}

/** As a share of the font's size. */
function letterWidth() {
  const context = document.createElement("canvas").getContext("2d");
  context.font = `1000px ${FONTS}`;
  return context.measureText("W").width / 1000;
}

function followVisiblePart() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return; // the player has zoomed in, to see the same page larger
  document.body.style.setProperty("--visible-top", `${offsetTop}px`);
  document.body.style.setProperty("--visible-height", `${height}px`);
}
