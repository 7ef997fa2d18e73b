// The page's own words: before a session, while it is cut off, and after its end.

const card = document.getElementById("card");
const notice = document.getElementById("notice");
const COPIED_MS = 1200;
let hiding;

export function showPlaying() {
  document.body.dataset.state = "playing";
  showNotice("");
}

export function showAway(reason = notice.dataset.reconnecting) {
  if (document.body.dataset.state === "starting") {
    card.querySelector("p").textContent = reason;
  } else {
    document.body.dataset.state = "away";
    showNotice(reason);
  }
}

export function showEnded(reason, { belowText }) {
  showNotice("");
  card.querySelector("p").textContent = reason;
  card.classList.toggle("below", belowText);
  document.body.dataset.state = "ended";
  card.querySelector("a").focus();
}

export function showCopied() {
  if (document.body.dataset.state !== "playing") return;
  showNotice(notice.dataset.copied);
  hiding = setTimeout(() => showNotice(""), COPIED_MS);
}

function showNotice(text) {
  clearTimeout(hiding);
  notice.textContent = text;
  notice.hidden = !text;
}
