// What the device can do for the game: ring, stay awake, and share.

let audio = null;
let wakeLock = null;

/** A page may make sounds only after a gesture, so call this at each. */
export function prepareBell() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function ring() {
  if (audio?.state !== "running") return;
  for (const [index, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

/** Only https has the lock, and a page loses it whenever it is hidden. */
export function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

/** By the phone's own sheet, or else the clipboard. True if it was copied. */
export async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    await navigator.share(text.startsWith("http") ? { url: text } : { text }).catch(() => {});
    return false;
  }
  // `navigator.clipboard` is missing on plain http, which is what a club's wifi has.
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "unseen";
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
