// What an engine is asked: a position, and the limits of a search.

/**
 * A FEN, or the start if there is none, and the moves played from it. Oware ends when a position
 * repeats, which only the moves can show.
 * @typedef {object} Position
 * @property {string | number[] | null} [fen] Or any pasted position, such as a list of seeds.
 * @property {Moves} [moves]
 */

/** @typedef {"kalah" | "avalanche" | "kiothi" | "oware" | "togyzkumalak" | "mangala"} Variant */

/**
 * A game and its options. Those of other games have no effect.
 * @typedef {object} Rules
 * @property {Variant} [Variant] Kalah by default.
 * @property {number} [Pits] A side's pits in Kalah and Avalanche, from 1 to 16. The default is 6.
 * @property {number} [Seeds] A pit's seeds in Kalah and Avalanche, from 1 to 30. The default is 4.
 * @property {boolean} [PieRule] North may answer the first move with `swap`.
 * @property {boolean} [EmptyCapture] Kalah captures even when the facing pit is empty.
 * @property {boolean} [NoCaptures] Kalah has no captures.
 * @property {boolean} [EndOnMoverEmpty] Kalah goes on until the side to move has no seeds.
 * @property {boolean} [SweepToEmpty] Kalah's last seeds go to the player who ran out.
 * @property {boolean} [SweepToMover] Mangala's last seeds go to the player who moved last.
 * @property {boolean} [PlayOnWhileEmpty] Oware goes on after a repetition while a row is empty.
 * @property {boolean} [TakeLastSeed] Kiothi's capture takes the last seed too.
 * @property {number} [NoCaptureLimit] The run of moves without a capture that ends Kiothi or
 *   Togyzkumalak.
 */

/**
 * A position, or a `Game` of `sower-mancala/rules`.
 * @typedef {Position | {toJSON(): {rules: Rules, fen: string, moves: string[]}}} PositionOrGame
 */

/**
 * When a search ends: at the first of these that it reaches, or within a second if there is none.
 * Times are in seconds.
 * @typedef {object} Limit
 * @property {number} [time]
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [southClock]
 * @property {number} [northClock]
 * @property {number} [southInc]
 * @property {number} [northInc]
 * @property {number} [remainingMoves]
 */

/** @typedef {string | Iterable<string | number>} Moves A list, or one string with spaces. */
/** @typedef {(typeof LEVELS)[number] | 1 | 2 | 3 | 4 | 5 | 6} Level */

const LEVELS = /** @type {const} */ (["foolish", "novice", "capable", "clever", "wise", "perfect"]);

/** @type {Record<string, [keyword: string, unit: number]>} */
const LIMITS = {
  time: ["movetime", 1000],
  depth: ["depth", 1],
  nodes: ["nodes", 1],
  southClock: ["p1time", 1000],
  northClock: ["p2time", 1000],
  southInc: ["p1inc", 1000],
  northInc: ["p2inc", 1000],
  remainingMoves: ["movestogo", 1],
};

/**
 * One token of a command, so that a caller's text cannot become a second one.
 * @param {string | number} value
 */
export function word(value) {
  if (!/^\S+$/.test(String(value))) throw new TypeError(`expected one word, got "${value}"`);
  return String(value);
}

/** @param {Moves} moves */
export function words(moves) {
  return [...(typeof moves === "string" ? (moves.match(/\S+/g) ?? []) : moves)].map(word).join(" ");
}

/**
 * A level's name, from its name in any letter case or its rank. The engine refuses any other word.
 * @param {string | number} level
 */
export function levelName(level) {
  return LEVELS[Number(level) - 1] ?? word(level).toLowerCase();
}

/**
 * @param {unknown} given
 * @param {string} expected
 */
export function checkObject(given, expected) {
  if (Object.prototype.toString.call(given) !== "[object Object]") {
    throw new TypeError(`expected ${expected}`);
  }
}

/**
 * A key that is misspelt, or belongs to another call, would otherwise be silently ignored.
 * @param {object} given
 * @param {string} kind
 * @param {string[]} known
 */
export function checkKeys(given, kind, known) {
  checkObject(given, `an object with any of ${known.join(", ")}`);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`unknown ${kind} ${unknown}, expected ${known.join(", ")}`);
}

/** @param {Position["fen"]} fen */
function start(fen) {
  if (fen === undefined || fen === null) return "startpos";
  if (typeof fen !== "string" && !Array.isArray(fen)) {
    throw new TypeError("expected fen to be a string or an array of seeds");
  }
  const text = words(typeof fen === "string" ? fen : JSON.stringify(fen));
  // After `fen`, a list of moves would be read as a board.
  return /\d/.test(text) && !text.includes("/") ? text : `fen ${text}`;
}

/**
 * A position as the arguments of `position`.
 * @param {Position} position
 */
export function positionText(position) {
  checkObject(position, 'a position such as {}, { moves: [3, 6] } or { fen: "4,4/4,4" }');
  checkKeys(position, "key", ["fen", "moves"]);
  const { fen, moves = [] } = position;
  return `${start(fen)} moves ${words(moves)}`;
}

/** @param {PositionOrGame} position */
export function positionCommand(position) {
  if (!(position instanceof Object && "toJSON" in position)) {
    return `position ${positionText(position)}`;
  }
  // The rules go with it, so that an engine which plays by others refuses it.
  const { rules, fen, moves } = position.toJSON();
  return `position ${JSON.stringify({ ...rules, fen, moves })}`;
}

/**
 * A limit as the arguments of `go`.
 * @param {Limit} limit
 */
export function limitWords(limit) {
  checkKeys(limit, "limit", Object.keys(LIMITS));
  const given = Object.entries(limit).filter(([, value]) => value !== undefined);
  const written = given.map(([name, value]) => {
    if (!(Number.isFinite(value) && value >= 0)) {
      throw new RangeError(`${name} must be finite and not negative, got ${value}`);
    }
    const [keyword, unit] = LIMITS[name];
    return `${keyword} ${Math.min(Math.round(value * unit), Number.MAX_SAFE_INTEGER)}`;
  });
  return written.join(" ");
}

/**
 * @param {string} name
 * @param {string | number | boolean | null} value
 */
export function optionCommand(name, value) {
  return `setoption name ${words(name)}${value === null ? "" : ` value ${words(String(value))}`}`;
}
