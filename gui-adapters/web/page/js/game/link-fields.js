// The fields of a link, each checked as it is read. One that cannot be read is left out, with a note.

import { listed } from "../words/names.js";

export class LinkFields {
  /** @type {string[]} A sentence for each field that was left out. */
  notes = [];
  /** How many fields could be read. */
  readCount = 0;
  #unread;

  /** @param {string} hash */
  constructor(hash) {
    this.#unread = new URLSearchParams(hash.slice(1));
  }

  /**
   * @template Value
   * @param {string} name
   * @param {string} expected What the field should be, in words.
   * @param {(text: string) => Value | undefined} parse
   */
  read(name, expected, parse) {
    const [text, ...repeats] = new Set(this.#unread.getAll(name));
    this.#unread.delete(name);
    if (text === undefined) return undefined;
    const value = parse(text.trim().toLowerCase());
    if (value === undefined) this.leaveOut(name, text, `it should be ${expected}`);
    else this.readCount++;
    for (const repeat of repeats) this.leaveOut(name, repeat, `${name} is given twice`);
    return value;
  }

  /** @param {string} name */
  text(name) {
    return this.read(name, "", (text) => text) ?? "";
  }

  /**
   * @param {string} name
   * @param {number[]} range
   */
  number(name, [least, most]) {
    const range = most < Infinity ? ` from ${least} to ${most.toLocaleString("en")}` : "";
    return this.read(name, `a whole number${range}`, (text) => {
      const number = /^\d+$/.test(text) ? Number(text) : NaN;
      return number >= least && number <= most ? number : undefined;
    });
  }

  /** @param {string} name */
  flag(name) {
    return this.read(name, "1 or 0", (text) => (/^[01]$/.test(text) ? text === "1" : undefined));
  }

  /**
   * @template {string} Word
   * @param {string} name
   * @param {Word[]} choices
   */
  word(name, choices) {
    const expected = listed(choices, "disjunction");
    return this.read(name, expected, (text) => choices.find((choice) => choice === text));
  }

  /** Notes each field that has not been read. */
  leaveOutTheRest() {
    this.#unread.forEach((text, name) => this.leaveOut(name, text, "links have no such part"));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {string} why
   */
  leaveOut(name, text, why) {
    const field = text ? `${name}=${text}` : name;
    this.notes.push(
      `“${field.length > 60 ? `${field.slice(0, 60)}…` : field}” was left out: ${why}.`,
    );
  }
}
