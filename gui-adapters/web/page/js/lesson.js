// The lesson plan's page: printing, answers that stay folded away, and links to the board.

import { find, make, onPress } from "./dom.js";

const key = find("main > table:last-child", HTMLTableElement);
const answers = make("details", "", make("summary", "", "Show the answers"));
key.replaceWith(answers);
answers.append(key);

onPress("print", () => print());
addEventListener("beforeprint", () => (answers.open = true));
for (const link of document.querySelectorAll("main a")) link.setAttribute("target", "board");
