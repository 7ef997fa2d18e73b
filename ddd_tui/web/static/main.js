// Joins the page's parts: the terminal, its connection, and what a phone needs besides.

import { copy } from "./clipboard.js";
import { Connection } from "./connection.js";
import { Screen } from "./screen.js";
import * as status from "./status.js";
import { followTouches } from "./touch.js";
import { TypingBar } from "./typing.js";

async function main() {
  const screen = await Screen.open(document.getElementById("screen"));
  const connection = new Connection(() => screen.size, {
    began() {
      screen.clear();
      status.showPlaying();
    },
    output: (bytes) => screen.write(bytes),
    text: ({ expected }) => typing.expect(expected),
    copy: ({ text }) => copy(text, () => screen.focus()),
    lost(reason) {
      typing.expect(false);
      status.showAway(reason);
    },
    async ended(reason) {
      typing.expect(false);
      status.showEnded(reason, { belowText: await screen.hasText() });
    },
  });
  const type = (keys) => connection.type(keys);
  const typing = new TypingBar(document.getElementById("typing"), type, () => screen.focus());
  screen.terminal.onData(type);
  screen.terminal.onResize(() => connection.reportSize());
  followTouches(screen, type, () => typing.raiseKeyboard());
  connection.open();
}

main();
