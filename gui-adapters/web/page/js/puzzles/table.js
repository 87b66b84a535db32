// Draws the trainer's state: the board, the messages and the buttons.

import { BoardView } from "../board/board-view.js";
import { mountKeyboard } from "../board/keyboard.js";
import { isUpright, onTurn } from "../board/orientation.js";
import { animateMove } from "../board/sowing.js";
import { byId, enable, onPress, say } from "../dom.js";
import { capturesOf, lapsOf } from "../game/laps.js";
import { locate, pitOf } from "../game/places.js";
import { BEATS, DEFAULT_SETTINGS } from "../game/settings.js";
import { counted, gameName, signed } from "../words/names.js";
import { boardLink } from "./board-link.js";
import { feedbackWords, storyWords, taskWords } from "./words.js";

/** @import { Marks } from "../board/board-view.js" */
/** @import { Board, Place } from "../types.js" */
/** @import { Puzzle } from "./sources.js" */
/** @import { Stage, Trainer } from "./trainer.js" */

/** Brisker than in a game, since a solution has several moves. */
const BEAT = (BEATS.normal + BEATS.fast) / 2;

/**
 * @param {Trainer} trainer
 * @param {() => string} whyNoPuzzle
 */
export function mountTable(trainer, whyNoPuzzle) {
  const view = new BoardView(byId("board"), (place) => {
    if (trainer.activity === "sowing") trainer.skip();
    else if (playable(trainer).includes(place)) trainer.play(String(locate(place).number));
  });
  const side = () => trainer.line[0]?.board.mover ?? "south";
  const stand = () => view.stand(isUpright(DEFAULT_SETTINGS));
  stand();
  onTurn(stand);
  mountKeyboard(view, side, () => ["back", "forward"]);

  onPress("hint", () => trainer.hint());
  onPress("reveal", () => trainer.reveal());
  onPress("back", () => trainer.goTo(trainer.cursor - 1));
  onPress("forward", () => trainer.goTo(trainer.cursor + 1));
  onPress("analyse", () => {
    if (!trainer.puzzle) return;
    const { position } = trainer.puzzle;
    const moves = [...position.moves, ...trainer.line.slice(1).map(({ move }) => move)];
    const at = position.moves.length + trainer.cursor;
    location.assign(boardLink({ ...position, moves }, side(), at));
  });

  trainer.animate = async (stage, skip) => {
    if (!stage.played) return;
    view.show(stage.played.before, { origin: moveMarks(stage).origin }, side());
    await animateMove(view, stage.played, BEAT, skip);
  };
  trainer.changed = () => {
    const { puzzle, line, cursor, activity, feedback } = trainer;
    Object.assign(byId("table").dataset, { activity, feedback: feedback.kind });
    drawButtons(trainer);
    if (activity === "sowing") return;
    if (puzzle && line.length > 0) {
      const hadFocus = view.element.contains(document.activeElement);
      const marks = { ...moveMarks(line[cursor]), ...taskMarks(trainer, puzzle) };
      view.show(line[cursor].board, marks, side());
      // Another game, or the other side, gets a new board.
      if (hadFocus && document.activeElement === document.body) view.at("S").bowl.focus();
      drawMessages(trainer, puzzle);
    } else if (activity === "idle") {
      say("task", "No puzzle here.");
      say("feedback", feedback.kind === "problem" ? feedback.text : whyNoPuzzle());
      for (const id of ["game-name", "story"]) say(id, "");
    }
    if (activity === "idle") view.element.hidden = line.length === 0;
  };
}

/** @param {Trainer} trainer */
function drawButtons({ activity, line, cursor, isOpen, isDone, nextHint }) {
  enable("hint", nextHint !== undefined);
  enable("reveal", isOpen);
  enable("back", activity === "idle" && cursor > 0);
  enable("forward", activity === "idle" && cursor < line.length - 1);
  enable("analyse", isDone);
  byId("next").classList.toggle("primary", isDone);
}

/**
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 */
function drawMessages(trainer, puzzle) {
  const { position, difficulty } = puzzle;
  // Before the end, the difficulty would be a hint.
  const rated = trainer.isDone && difficulty !== null ? ` · difficulty ${difficulty}` : "";
  say("game-name", gameName(position.rules, trainer.line[0].board, null) + rated);
  say("task", taskWords(trainer, puzzle));
  say("feedback", feedbackWords(trainer, puzzle));
  say("story", storyWords(trainer, puzzle));
}

/**
 * @param {Stage} stage
 * @returns {Marks}
 */
function moveMarks({ played, move }) {
  if (!played) return {};
  const origin = placeOf(played.before, move);
  return { origin, landing: lapsOf(played).at(-1)?.landing, captured: capturesOf(played).pits };
}

/**
 * The pits to choose from and those that are ruled out, or afterwards what each was worth.
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 * @returns {Marks}
 */
function taskMarks(trainer, { margins, proven, answers }) {
  const { line, cursor, ruledOut, isDone, isOpen } = trainer;
  const { board } = line[cursor];
  /** @type {NonNullable<Marks["tags"]>} */
  const tags = {};
  if (isDone && cursor === 0) {
    for (const [move, margin] of Object.entries(margins)) {
      const lead = `${counted(Math.abs(margin), "seed")} ${margin < 0 ? "behind" : "ahead"}`;
      tags[placeOf(board, move)] = { text: signed(margin, proven ? 0 : 1), spoken: `ends ${lead}` };
    }
    return { tags, advised: placeOf(board, answers[0]) };
  }
  for (const move of isOpen && cursor === line.length - 1 ? ruledOut : []) {
    tags[placeOf(board, move)] = { text: "✗", spoken: "ruled out" };
  }
  return { tags, playable: playable(trainer) };
}

/** @param {Trainer} trainer */
function playable({ line, cursor, untried }) {
  return cursor === line.length - 1 ? untried.map((move) => placeOf(line[cursor].board, move)) : [];
}

/**
 * @param {Board} board
 * @param {string} move
 * @returns {Place}
 */
function placeOf({ mover }, move) {
  return pitOf(mover, Number(move));
}
