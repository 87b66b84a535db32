// The Advice and Values buttons, and the advice in words.

import { byId, enable, onPress, say, show } from "../dom.js";
import { isFullStrength } from "../game/settings.js";
import { proofWords, turnWords, valueLabel } from "../words/advice.js";
import { chanceWords } from "../words/chances.js";
import { capital } from "../words/names.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Controller } from "../game/controller.js" */

/**
 * @param {Controller} controller
 * @param {Adviser} adviser
 */
export function mountAdvice(controller, adviser) {
  onPress("ask-advice", () => adviser.request());
  onPress("show-values", () => controller.choose({ values: !controller.settings.values }));
  onPress("swap", () => controller.play("swap"));

  controller.watch(() => {
    const { board } = controller.game;
    const { plan, turn, values } = adviser;
    enable("ask-advice", board.phase !== "over");
    byId("show-values").ariaPressed = String(controller.settings.values);

    const swap = values.find(({ move }) => move === "swap");
    const star = turn[0]?.move === "swap" && (isFullStrength(plan?.options.level) ? "★" : "☆");
    show("swap", board.choices.includes("swap") && controller.activity === "idle");
    enable("swap", controller.awaitsPerson);
    say("swap-marks", [star, swap && valueLabel(swap).text].filter(Boolean).join(" "));

    show("advice", plan !== null && controller.activity !== "laps");
    show("values-key", controller.settings.values && !plan && board.phase !== "over");
    say("values-proof", proofWords(values));
    const best = values[0]?.wdl;
    say("values-chances", best ? `${capital(board.mover)}'s chances: ${chanceWords(best)}.` : "");
    if (!plan) return;
    const words =
      turn[0] && turnWords(board, turn, { ...plan.options, isComplete: plan.isComplete });
    byId("advice").ariaBusy = String(!plan.isComplete);
    say("advice-moves", words?.moves ?? `Finding advice for ${capital(board.mover)}…`);
    say("advice-worth", words?.worth ?? "");
    say("advice-chances", words?.chances ?? "");
    say("advice-reason", words?.reason ?? "");
  });
}
