// Puts the page together.

import { mountKeyboard } from "./board/keyboard.js";
import { mountSetup } from "./board/setup.js";
import { mountStage } from "./board/stage.js";
import { Editor } from "./dialogs/editor.js";
import { mountDialogs } from "./dialogs/frame.js";
import { mountNewGame } from "./dialogs/new-game.js";
import { mountRulesHelp } from "./dialogs/rules-help.js";
import { mountShare } from "./dialogs/share.js";
import { say } from "./dom.js";
import { Adviser } from "./game/adviser.js";
import { Explorer } from "./game/explorer.js";
import { mountForecasts } from "./game/forecasts.js";
import { Reviewer } from "./game/review.js";
import { GameStorage } from "./game/storage.js";
import { mountTraces } from "./game/traces.js";
import { trackProgress } from "./game/track-progress.js";
import { mountAdvice } from "./panels/advice.js";
import { mountBelow } from "./panels/below.js";
import { mountChances } from "./panels/chances.js";
import { mountControls } from "./panels/controls.js";
import { mountExplorer } from "./panels/explorer.js";
import { keepFocus } from "./panels/focus.js";
import { mountGraph } from "./panels/graph.js";
import { mountMenu } from "./panels/menu.js";
import { mountMessages } from "./panels/messages.js";
import { mountMoveList } from "./panels/move-list.js";
import { mountReview } from "./panels/review.js";
import { mountSeats } from "./panels/seats.js";
import { mountTabs } from "./panels/tabs.js";
import { mountTeaching } from "./panels/teaching.js";
import { mountVerdict } from "./panels/verdict.js";
import { ignoreStrayPresses } from "./presses.js";
import { ask } from "./server.js";
import { complaint } from "./words/errors.js";

async function start() {
  const welcome = await ask("welcome", {});
  const storage = await GameStorage.open(welcome);
  const { controller } = storage;
  // It watches the controller first, so that nothing is drawn from advice that is out of date.
  const adviser = new Adviser(controller);
  const reviewer = new Reviewer(controller);

  mountKeyboard(
    mountStage(controller, adviser),
    () => controller.game.board.mover,
    () => (controller.activity === "laps" ? ["previous-lap", "next-lap"] : ["back", "forward"]),
  );
  mountTraces(controller);
  mountForecasts(controller);
  mountSeats(controller, welcome);
  mountMessages(controller, storage);
  mountAdvice(controller, adviser);
  mountControls(controller);
  mountSetup(controller, adviser);
  mountTabs(controller);
  mountExplorer(controller, new Explorer(controller));
  mountTeaching(controller, welcome);
  mountReview(controller, reviewer, trackProgress(controller, reviewer, storage, welcome));
  mountVerdict(controller, reviewer);
  mountMoveList(controller);
  mountGraph(controller);
  mountChances(controller, adviser);
  mountBelow(controller, storage);
  mountMenu(controller);
  mountDialogs();
  mountNewGame(controller);
  mountShare(controller, storage, welcome);
  mountRulesHelp(controller);
  storage.mount();
  new Editor(controller);
  ignoreStrayPresses();
  keepFocus(controller);
  controller.proceed();
}

start().catch((error) => say("offline", complaint(error, "The board cannot start")));
