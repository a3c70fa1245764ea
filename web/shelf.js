/**
 * @import { Lexicon } from "./wasm/verbete.js"
 * @typedef {{label: string, layout?: string, example?: string, load(): Promise<Lexicon>}} Book
 */

/** A menu of lexicons, each loaded when it is first chosen. */
export class Shelf {
  /** @type {Book[]} */ #books = [];
  /** @type {Map<Book, Promise<Lexicon>>} */ #loading = new Map();
  #shown = -1;
  #menu;
  #use;

  /**
   * @param {HTMLSelectElement} menu
   * @param {(lexicon: Lexicon, book: Book) => void} use
   */
  constructor(menu, use) {
    this.#menu = menu;
    this.#use = use;
  }

  /**
   * Adds a book in place of any with its label, and returns its place.
   * @param {Book} book
   */
  put(book) {
    const found = this.#books.findIndex(({ label }) => label === book.label);
    const place = found < 0 ? this.#books.length : found;
    this.#loading.delete(this.#books[place]);
    this.#books[place] = book;
    this.#menu.options[place] = new Option(book.label);
    return place;
  }

  /** If the book cannot be loaded, it throws and the menu goes back to the one in use. */
  async choose(place = this.#menu.selectedIndex) {
    const book = this.#books[place];
    const loading = this.#loading.get(book) ?? book.load();
    const isStillWanted = () => this.#books[this.#menu.selectedIndex] === book;
    this.#menu.selectedIndex = place;
    this.#loading.set(book, loading);
    try {
      const lexicon = await loading;
      if (isStillWanted()) {
        this.#shown = place;
        this.#use(lexicon, book);
      }
    } catch (error) {
      this.#loading.delete(book);
      if (isStillWanted()) {
        this.#menu.selectedIndex = this.#shown;
      }
      throw error;
    }
  }
}
