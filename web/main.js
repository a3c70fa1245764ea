// Loads the dictionaries, the site's and the user's, and hands them to the three panes.
import { compile } from "./compile.js";
import { counted, find, messageOf } from "./dom.js";
import { useInKeypad } from "./keypad.js";
import { useInSearch } from "./search.js";
import { Shelf } from "./shelf.js";
import { useInTranslator } from "./translator.js";
import { open } from "./wasm/index.js";

/**
 * @import { BuildOptions, Lexicon } from "./wasm/verbete.js"
 * @typedef {{label: string, file: string, layout?: string, example?: string}} Listing
 */

const status = find("status", HTMLElement);
const problem = find("problem", HTMLElement);
const picker = find("file", HTMLInputElement);
const dictionaryMenu = find("dictionary", HTMLSelectElement);
const glossaryMenu = find("glossary", HTMLSelectElement);

const dictionaries = new Shelf(dictionaryMenu, (lexicon, { layout, example }) => {
  useInKeypad(lexicon, layout);
  useInSearch(lexicon, example);
  inUse = `${dictionaryMenu.value}: ${sizeOf(lexicon)}.`;
});
const glossaries = new Shelf(glossaryMenu, (lexicon, { example }) =>
  useInTranslator(lexicon, example),
);

let inUse = "";
let latestTask = 0;
/** @type {File | undefined} */ let ownFile;

/** @param {Lexicon} lexicon */
const sizeOf = (lexicon) => counted(lexicon.info[0].entries, "entry", "entries");

/**
 * Runs a slow task, and shows what it says of itself or why it failed.
 * @param {(isLatest: () => boolean) => Promise<string | void>} task
 */
async function attempt(task) {
  const number = ++latestTask;
  const isLatest = () => number === latestTask;
  status.textContent = "Loading…";
  problem.textContent = "";
  const outcome = await task(isLatest).catch((error) => {
    problem.textContent = messageOf(error);
  });
  if (isLatest()) {
    status.textContent = outcome || inUse;
  }
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(`dictionaries/${file}`).catch(() => undefined);
  if (!response?.ok) {
    throw new Error(`${file} could not be loaded; check that the server is running.`);
  }
  return response;
}

/** @param {Listing} listing */
const bookOf = (listing) => ({
  ...listing,
  load: async () => open(await (await download(listing.file)).arrayBuffer()),
});

async function start() {
  /** @type {{credit: string, dictionaries: Listing[], glossaries: Listing[]}} */
  const catalogue = await (await download("catalogue.json")).json();
  find("credit", HTMLElement).textContent = catalogue.credit;
  catalogue.dictionaries.forEach((listing) => dictionaries.put(bookOf(listing)));
  catalogue.glossaries.forEach((listing) => glossaries.put(bookOf(listing)));
  await Promise.all([dictionaries.choose(0), glossaries.choose(0)]);
}

function readingOptions() {
  const chosen = (/** @type {string} */ id) => find(id, HTMLSelectElement).value || undefined;
  return /** @type {BuildOptions} */ ({
    format: chosen("format"),
    duplicates: chosen("duplicates"),
    header: chosen("header") && chosen("header") === "yes",
    encoding: find("encoding", HTMLInputElement).value.trim() || undefined,
  });
}

/**
 * A glossary goes to the translator, and any other list to the keypad and the search.
 * @param {File} file
 * @param {() => boolean} isLatest
 */
async function openOwn(file, isLatest) {
  const { bytes, notices } = /\.vbt$/i.test(file.name)
    ? { bytes: file, notices: [] }
    : await compile(file, readingOptions());
  const lexicon = await open(bytes).catch((error) => {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  });
  const book = { label: file.name, load: async () => lexicon };
  const shelf = lexicon.info[0].translated > 0 ? glossaries : dictionaries;
  if (isLatest()) {
    await shelf.choose(shelf.put(book));
  }
  const panes = shelf === glossaries ? "the translator" : "the keypad and the search";
  return [`${file.name}: ${sizeOf(lexicon)}, now in ${panes}.`, ...notices].join("\n");
}

function readOwnFile() {
  const file = (ownFile = picker.files?.[0] ?? ownFile);
  picker.value = ""; // So that the same file can be picked again once it is mended.
  if (file) {
    attempt((isLatest) => openOwn(file, isLatest));
  }
}

dictionaryMenu.addEventListener("change", () => attempt(() => dictionaries.choose()));
glossaryMenu.addEventListener("change", () => attempt(() => glossaries.choose()));
picker.addEventListener("change", readOwnFile);
find("reading", HTMLElement).addEventListener("change", readOwnFile);
attempt(start);
