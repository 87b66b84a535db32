// Puts the page together.

import { mountControls } from "./controls.js";
import { Editor } from "./editor.js";
import { mountGraph } from "./graph.js";
import { Hints } from "./hints.js";
import { mountKeyboard } from "./keyboard.js";
import { mountMemory, recall } from "./memory.js";
import { mountMessages } from "./messages.js";
import { mountMoveList } from "./move-list.js";
import { mountNewGame } from "./new-game.js";
import { mountRulesHelp } from "./rules-help.js";
import { mountSeats } from "./seats.js";
import { ask } from "./server.js";
import { mountSetup } from "./setup.js";
import { mountShare } from "./share.js";
import { mountStage } from "./stage.js";
import { mountTeaching } from "./teaching.js";

const welcome = await ask("welcome", {});
const table = await recall(welcome);
const hints = new Hints(table);

mountKeyboard(table, mountStage(table, hints));
mountSeats(table, welcome.guest);
mountMessages(table);
mountControls(table);
mountSetup(table);
mountTeaching(table, welcome);
mountMoveList(table);
mountGraph(table);
mountNewGame(table);
mountShare(table);
mountRulesHelp(table);
mountMemory(table);
new Editor(table, hints);

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
table.proceed();
