import { counted, element, find, messageOf } from "./dom.js";

/** @import { Lexicon } from "./wasm/verbete.js" */

// Past this many, laying out marks would make typing lag. The rest is translated but not marked.
const MOST_MARKS = 2000;

const field = find("text", HTMLTextAreaElement);
const output = find("translation", HTMLElement);
const tally = find("tally", HTMLElement);

/** @type {Lexicon | undefined} */ let glossary;
let edited = false;

/**
 * The translation, with what it replaced written above it.
 * @param {{text: string, replacement: string}} match
 */
function marked({ text, replacement }) {
  const original = element("rt", text);
  original.setAttribute("aria-hidden", "true");
  return element("ruby", element("mark", replacement), original);
}

/**
 * @param {Lexicon} lexicon
 * @param {string} text
 */
function translate(lexicon, text) {
  const { matches } = lexicon.translate(text);
  const pieces = [];
  let plain = "";
  let done = 0;
  for (const [place, match] of matches.entries()) {
    plain += text.slice(done, match.start);
    done = match.end;
    if (place < MOST_MARKS) {
      pieces.push(plain, marked(match));
      plain = "";
    } else {
      plain += match.replacement;
    }
  }
  output.replaceChildren(...pieces, plain + text.slice(done));
  const cut = matches.length > MOST_MARKS ? `, with ${counted(MOST_MARKS, "mark")}` : "";
  return `${counted(matches.length, "replacement")}${cut}.`;
}

function refresh() {
  try {
    tally.textContent = glossary ? translate(glossary, field.value) : "";
  } catch (error) {
    output.replaceChildren();
    tally.textContent = messageOf(error);
  }
}

/**
 * @param {Lexicon} lexicon
 * @param {string} [example] Shown until the user has typed something.
 */
export function useInTranslator(lexicon, example = field.value) {
  glossary = lexicon;
  if (!edited) {
    field.value = example;
  }
  refresh();
}

field.addEventListener("input", () => {
  edited = true;
  refresh();
});
