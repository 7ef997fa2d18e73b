// The terminal, kept as large as the part of the window that is in sight.

import { LEAST, bestCellWidth, byTouch, cellsIn, isKeyboardUp, shrunkToFit } from "./layout.js";
import { Unicode11Addon } from "./xterm/addon-unicode11.mjs";
import { Terminal } from "./xterm/xterm.mjs";

// Ours has the board's shapes. The others have letters of nearly the same width.
const BOARD_FONT = '"Derby Board"';
const FONTS = `${BOARD_FONT}, Menlo, "DejaVu Sans Mono", "Cascadia Mono", "Lucida Console", monospace`;
const THEME = { background: "#11141b", foreground: "#ece9e0", cursor: "#ffd479" };
const FULL_RESET = "\x1bc";

export class Screen {
  /** The layout before the typing bar and the keyboard came. */
  #roomy = null;
  #cellWidth = null;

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
    if (!isTyping() || this.#roomy?.boxWidth !== box.width) {
      this.#roomy = { boxWidth: box.width, ...cellsIn(box, bestCellWidth(box)) };
    }
    let cells = cellsIn(box, this.#roomy.width);
    if (cells.rows < LEAST.rows && this.#roomy.rows >= LEAST.rows) {
      // A keyboard must not leave the app too few rows, so the letters shrink instead.
      cells = { ...this.#roomy, width: shrunkToFit(cells.width, box), rows: LEAST.rows };
    }
    const most = this.element.dataset;
    this.#setCellWidth(cells.width);
    this.terminal.resize(Math.min(cells.columns, most.columns), Math.min(cells.rows, most.rows));
    this.#centreIn(box);
  }

  #setCellWidth(width) {
    if (width === this.#cellWidth) return;
    this.#cellWidth = width;
    const { options } = this.terminal;
    // Up to a size that browsers take as it is, where they would round another one down.
    options.fontSize = Math.ceil((width / letterWidth()) * 100 + 0.5) / 100;
    options.lineHeight = 1;
    options.lineHeight = Math.max((2 * width + 0.1) / this.grid.height, 1); // xterm.js rounds down
  }

  /**
   * Cells drift a little to the right along a row. If they start just short of a whole pixel, the
   * edges in all rows are still rounded to the same one.
   */
  #centreIn(box) {
    const spare = Math.max(box.width - this.grid.width * this.terminal.cols, 0);
    const margin = Math.floor(spare / 2) - 0.3 / devicePixelRatio;
    this.terminal.element.style.marginLeft = `${margin}px`;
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

/** The keyboard is still there for a moment after the bar has gone. */
function isTyping() {
  return !document.getElementById("typing").hidden || isKeyboardUp();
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
