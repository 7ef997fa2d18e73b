// Making up one's mind on the board: the preview of a move, the dice in hand, and a roll of real
// dice. The server has listed every choice in the HTML, and hears only the decision.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const asking = () => one("[data-asks]");

export class Board {
  #play;
  #say;
  #question = null;
  #choice = null;
  /** Whether the player has chosen it. Only then does another tap play it. */
  #seen = false;
  #hand = [];
  #faces = [];

  /** `play` sends a move, and `say` speaks to a screen reader. */
  constructor(play, say) {
    this.#play = play;
    this.#say = say;
  }

  /** After each change of the HTML. A new question starts afresh. */
  follow(question) {
    const { asks, first } = asking()?.dataset ?? {};
    if (this.#question !== `${question} ${asks}`) {
      this.#question = `${question} ${asks}`;
      this.#choice = first ?? null;
      this.#seen = false;
      this.#hand = [];
      this.#faces = [];
    }
    this.#show();
  }

  /** True if the control was one of the board's. */
  click(control) {
    const { lane, choice, colour, pick, face } = control.dataset;
    if (!one("#go")) return false;
    if (control.id === "go" && control.dataset.action === "move") this.confirm();
    else if (choice) this.#point([control]);
    else if (lane) this.#point(all(`[data-on="${lane}"]`));
    else if (colour) this.#take(colour);
    else if (pick) this.#pick([...pick]);
    else if (face) this.#faces[all(".faces").indexOf(control.parentElement)] = face;
    else if ("swap" in control.dataset) this.#turnRound();
    else return false;
    this.#show();
    return true;
  }

  /** True if the key was one of the board's. */
  press(key) {
    const asks = asking()?.dataset.asks;
    const step = { up: -1, left: -1, down: 1, right: 1 }[key];
    const before = JSON.stringify([this.#choice, this.#hand, this.#faces]);
    if (asks === "pick") this.#pressInPool(key, step);
    else if (asks === "roll") this.#pressInRoll(key);
    else if (asks === "place") this.#pressOnLanes(key, step);
    else if (asks === "ranked" && step && ["up", "down"].includes(key)) {
      this.#choose(this.#after(all("[data-choice]"), this.#chosen, step));
    }
    this.#show();
    const isArrow = step && ["pick", "place"].includes(asks);
    return isArrow || before !== JSON.stringify([this.#choice, this.#hand, this.#faces]);
  }

  confirm() {
    const move = this.#move;
    if (move) {
      this.#hand = [];
      this.#play(move);
    }
  }

  get #chosen() {
    return one(`[data-choice="${this.#choice}"]`);
  }

  get #oneTry() {
    return asking()?.hasAttribute("data-one-try");
  }

  /** As it is written, once it is whole. */
  get #move() {
    const asks = asking()?.dataset.asks;
    if (asks === "pick") return this.#hand.length === 2 && this.#hand.join("");
    if (asks !== "roll") return this.#chosen?.dataset.move;
    const faces = this.#faces.filter(Boolean);
    return faces.length === all(".faces").length && `${faces.join(" ")} ?`;
  }

  // Placing

  /** The first tap previews one of these, and the second plays it. */
  #point(choices) {
    if (!choices.includes(this.#chosen)) this.#choose(this.#alike(choices));
    else if (!this.#seen) this.#choose(this.#chosen);
    else if (!this.#oneTry && one("#go").dataset.action === "move") this.confirm();
  }

  /** The harmless one, and of two such the one with the same die in front as before. */
  #alike(choices) {
    const harmless = choices.filter((each) => !each.querySelector(".danger"));
    const ways = harmless.length ? harmless : choices;
    const wins = ways.find((each) => each.querySelector(".good"));
    return wins ?? ways.find((each) => each.dataset.lead === this.#chosen?.dataset.lead) ?? ways[0];
  }

  #choose(choice) {
    if (!choice) return;
    this.#choice = choice.dataset.choice;
    this.#seen = true;
    choice.scrollIntoView({ block: "nearest" });
    const about = one(`.about[data-for="${this.#choice}"] p`) ?? choice;
    this.#say([`${choice.dataset.label}. ${about.textContent}`]);
  }

  #turnRound() {
    const { on, lead } = this.#chosen?.dataset ?? {};
    const distance = (each) => Math.abs(each.dataset.on - on);
    const others = all("[data-choice]").filter((each) => each.dataset.lead !== lead);
    this.#choose(others.sort((a, b) => distance(a) - distance(b))[0]);
  }

  #pressOnLanes(key, step) {
    const choices = all("[data-choice]");
    const { on, lead } = this.#chosen?.dataset ?? {};
    const onLane = (lane) => choices.filter((each) => each.dataset.on === lane);
    const leads = (each) => each.dataset.lead[0] === key.toUpperCase();
    if (step && (["up", "down"].includes(key) || !on)) {
      const lanes = [...new Set(choices.map((each) => each.dataset.on))];
      this.#choose(this.#alike(onLane(this.#after(lanes, on, step))));
    } else if (step || (key === on && onLane(on).length > 1)) this.#turnRound();
    else if (onLane(key).length) this.#choose(this.#alike(onLane(key)));
    else if (lead?.[0] !== key.toUpperCase() && choices.some(leads)) this.#turnRound();
  }

  #after(values, value, step) {
    return values.at((Math.max(values.indexOf(value), step < 0 ? 0 : -1) + step) % values.length);
  }

  // Picking

  #left(stack) {
    return stack.dataset.count - this.#hand.filter((each) => each === stack.dataset.colour).length;
  }

  /** A third die takes the place of the first. A stack that is used up gets its dice back. */
  #take(colour) {
    const stack = one(`.picking [data-colour="${colour}"]`);
    if (!stack) return;
    const hand = [...this.#hand, colour].slice(-2);
    const changes = this.#left(stack) > 0 && hand.join() !== this.#hand.join();
    this.#hand = changes ? hand : this.#hand.filter((each) => each !== colour);
  }

  #pick(colours) {
    this.#hand = colours;
    if (!this.#oneTry) this.confirm();
  }

  #pressInPool(key, step) {
    const stacks = all(".picking .stack").filter((stack) => this.#left(stack) > 0);
    const focused = document.activeElement;
    const isWhole = this.#hand.length === 2;
    if (["backspace", "up", "u"].includes(key) || (key === "left" && isWhole)) this.#hand.pop();
    else if (step && !isWhole) this.#after(stacks, focused, step)?.focus();
    else if (["enter", "space"].includes(key) && !isWhole && focused.matches("#go, .stack")) {
      if (this.#oneTry && focused.id === "go") return; // habit must not spend the one try
      this.#take((stacks.includes(focused) ? focused : stacks[0]).dataset.colour);
    } else if (!isWhole && stacks.some((stack) => stack.dataset.colour === key.toUpperCase())) {
      this.#take(key.toUpperCase());
    }
    if (this.#hand.length === 2) one("#go").focus();
  }

  #pressInRoll(key) {
    const rows = all(".faces");
    if (key === "backspace") this.#faces.pop();
    if (!/^[1-6]$/.test(key)) return;
    if (this.#move) this.#faces = []; // typing on begins the roll again
    const index = rows.findIndex((_, row) => !this.#faces[row]);
    this.#faces[index] = rows[index].children[key - 1].dataset.face;
  }

  #show() {
    const go = one("#go");
    if (!go) return;
    const mark = (control, on) => {
      control.classList.toggle("chosen", on);
      if (control.matches("button:not([aria-disabled])")) control.ariaPressed = on;
    };
    for (const each of all("[data-for]")) {
      mark(each, each.dataset.for.split(" ").includes(this.#choice));
    }
    for (const stack of all(".stack")) {
      mark(stack, this.#hand.includes(stack.dataset.colour));
      stack.dataset.left = this.#left(stack);
    }
    for (const [index, row] of all(".faces").entries()) {
      for (const face of row.children) mark(face, face.dataset.face === this.#faces[index]);
    }
    for (const hand of all("[data-hand]")) {
      const dice = this.#hand.map((colour) => one(`[data-colour="${colour}"] .die`));
      hand.replaceChildren(...dice.map((die) => die.cloneNode()));
    }
    for (const each of all("[data-action=table]")) each.dataset.text = this.#chosen?.dataset.move;
    if (go.dataset.action === "move") {
      go.lastChild.textContent = this.#chosen?.dataset.label ?? go.dataset.label;
      go.ariaDisabled = !this.#move;
    }
  }
}
