import { element, find, messageOf } from "./dom.js";

/** @import { Key, Lexicon, Screen, Typing } from "./wasm/verbete.js" */

/** @type {Record<string, Key | undefined>} */
const SHORTCUTS = {
  " ": "0",
  "*": "shift",
  "#": "mode",
  ArrowRight: "next",
  ArrowDown: "next",
  ArrowLeft: "previous",
  ArrowUp: "previous",
  Backspace: "backspace",
  Enter: "accept",
};
const MODE_NAMES = { predictive: "Predictive", multitap: "Multi-tap", numbers: "Numbers" };
const SHIFT_NAMES = { off: "abc", first: "Abc", lock: "ABC" };

const phone = find("phone", HTMLElement);
const layout = find("layout", HTMLSelectElement);
const message = find("message", HTMLElement);
const candidates = find("candidates", HTMLElement);
const digits = find("digits", HTMLElement);
const spoken = find("spoken", HTMLElement);

/** @type {Lexicon | undefined} */ let lexicon;
/** @type {Typing | undefined} */ let typing;

/**
 * @param {string} word
 * @param {number} place
 */
function candidate(word, place) {
  const item = element("li", word);
  item.addEventListener("click", () => choose(place));
  return item;
}

/** @param {Screen} screen */
function draw(screen) {
  const mode = `${MODE_NAMES[screen.mode]} · ${SHIFT_NAMES[screen.shift]}`;
  find("mode", HTMLElement).textContent = mode;
  digits.textContent = screen.keys;
  message.replaceChildren(screen.message, element("u", screen.word));
  message.scrollTop = message.scrollHeight;

  const items = screen.candidates.map(candidate);
  const selected = items[screen.selected];
  candidates.replaceChildren(...items);
  selected?.setAttribute("aria-current", "true");
  candidates.scrollLeft = selected ? selected.offsetLeft - candidates.clientWidth / 3 : 0;
}

/**
 * What a screen reader says after a key.
 * @param {Key} key
 * @param {Screen} screen
 */
function describe(key, screen) {
  if (key === "mode" || key === "shift") {
    return `${MODE_NAMES[screen.mode]}, shift ${screen.shift}`;
  }
  return screen.word
    ? `${screen.word}, ${screen.selected + 1} of ${screen.candidates.length}`
    : screen.message;
}

/** @param {Key} key */
function press(key) {
  try {
    const screen = typing?.press(key);
    if (screen) {
      draw(screen);
      spoken.textContent = describe(key, screen);
    }
  } catch (error) {
    digits.textContent = spoken.textContent = messageOf(error);
  }
}

/** @param {number} place */
function choose(place) {
  const steps = place - (typing?.screen.selected ?? place);
  for (let step = 0; step < Math.abs(steps); step++) {
    press(steps > 0 ? "next" : "previous");
  }
  press("0");
}

function restart() {
  typing?.close();
  typing = undefined;
  message.replaceChildren();
  candidates.replaceChildren();
  try {
    typing = lexicon?.typing({ layout: layout.value, complete: true });
  } catch (error) {
    message.textContent = spoken.textContent = messageOf(error);
  }
  if (typing) {
    for (let key = 2; key <= 9; key++) {
      phone.querySelector(`[data-key="${key}"] small`)?.replaceChildren(typing.letters[key]);
    }
    draw(typing.screen);
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const activatesButton = event.target !== phone && (event.key === " " || event.key === "Enter");
  const isBrowsers = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if (activatesButton || isBrowsers || event.metaKey) {
    return;
  }
  const key = /^\d$/.test(event.key) ? /** @type {Key} */ (event.key) : SHORTCUTS[event.key];
  if (key) {
    event.preventDefault();
    press(key);
  } else if (event.key === "Escape") {
    restart();
    spoken.textContent = "Cleared";
  }
}

/**
 * @param {Lexicon} dictionary
 * @param {string} [layoutName]
 */
export function useInKeypad(dictionary, layoutName = layout.value) {
  lexicon = dictionary;
  layout.value = layoutName;
  restart();
}

layout.addEventListener("change", restart);
phone.addEventListener("keydown", onKeyDown);
for (const button of phone.querySelectorAll("button")) {
  button.addEventListener("click", () => press(/** @type {Key} */ (button.dataset.key)));
}
