// The lesson plan's page: diagrams, printing, answers that stay folded away, and links.

import { find, make, onPress } from "../dom.js";
import { diagram } from "./diagram.js";

const key = find("main > table:last-child", HTMLTableElement);
const answers = make("details", "", make("summary", "", "Show the answers"));
key.replaceWith(answers);
answers.append(key);

/** @type {NodeListOf<HTMLAnchorElement>} */
const links = document.querySelectorAll("main a");
for (const link of links) {
  link.target = "board";
  const name = link.textContent?.replace(/^position(?=\s)/, "Position") ?? "";
  const fen = new URLSearchParams(link.hash.slice(1)).get("fen");
  if (fen && name.startsWith("Position")) link.closest("li, p")?.append(diagram(name, fen));
}

onPress("print", () => print());
addEventListener("beforeprint", () => (answers.open = true));
