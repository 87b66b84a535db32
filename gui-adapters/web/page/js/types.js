// The shapes that the page and the server exchange. Boards, steps, trees, counts and evaluations
// are the engine's own JSON: see protocol/teaching.md.

/** @typedef {"south" | "north"} Side */
/** @typedef {"kalah" | "avalanche" | "kiothi"} Variant */
/** @typedef {"foolish" | "novice" | "capable" | "clever" | "wise"} Level */
/** @typedef {string} Place A pit such as `s3` or `n10`, or a store, `S` or `N`. */

/**
 * @typedef {object} Rules
 * @property {Variant} variant
 * @property {number} pits
 * @property {number} seeds
 * @property {boolean} empty_capture
 * @property {boolean} pie_rule
 * @property {boolean} take_last_seed
 * @property {number} no_capture_limit
 */

/**
 * @typedef {object} Board
 * @property {Variant} variant
 * @property {string} fen
 * @property {Record<Side, number[]>} rows
 * @property {Record<Side, number>} stores
 * @property {Place[]} nki
 * @property {Side} mover
 * @property {"pie" | "setup" | "play" | "over"} phase
 * @property {string[]} choices
 * @property {number | null} moves_since_capture
 * @property {number | null} no_capture_limit
 * @property {"p1win" | "p2win" | "draw" | "none"} result
 */

/**
 * @typedef {{op: "lift", from: Place, seeds: number}
 *   | {op: "sow", into: Place[]}
 *   | {op: "capture" | "sweep", from: Place, seeds: number, into: Place}
 *   | {op: "nki", pits: Place[]}
 *   | {op: "again" | "swap"}
 *   | {op: "end", reason: string}} Step
 */

/**
 * A game as far as it has gone. Rules that are left out have their defaults.
 * @typedef {object} Score
 * @property {Partial<Rules>} rules
 * @property {string | null} [fen] Where it starts, if not at the usual start.
 * @property {string[]} [moves]
 */

/** @typedef {{rules: Rules, fen: string}} Position */
/** @typedef {{player: "person" | "sower" | "guest", level: Level}} Seat */
/** @typedef {{move: string, centiseeds: number, proven: boolean}} Value For the mover. */
/** @typedef {{game: Score, title: string, forecasts: (number | null)[]}} RecordedGame */

/**
 * @typedef {object} TreeNode
 * @property {string | null} move
 * @property {string} fen
 * @property {Side} mover
 * @property {boolean} over
 * @property {number} value
 * @property {string | null} best
 * @property {boolean} pruned
 * @property {number | null} alpha
 * @property {number | null} beta
 * @property {number | null} returned
 * @property {"exact" | "lower" | "upper" | null} bound
 * @property {TreeNode[]} children
 */

/** @typedef {{depth: number, minimax: number, alphabeta: number, root: TreeNode}} Tree */

/**
 * @typedef {object} CountRow
 * @property {number} depth
 * @property {number | null} minimax
 * @property {number | null} alphabeta
 * @property {number | null} value
 * @property {string | null} best
 */

/** @typedef {{setup_moves: string | null, depths: CountRow[]}} Counts */
/** @typedef {{stores: number, estimate: number, pits: Record<Side, (number | null)[]>}} Evaluation */
/** @typedef {{rules: Rules, guest: string | null, tree_depth: number, count_depth: number}} Welcome */

/**
 * What the page may ask, each as [question, answer].
 * @typedef {object} Questions
 * @property {[{}, Welcome]} welcome
 * @property {[{game: Score}, {rules: Rules, fen: string | null, moves: string[], boards: Board[]}]} open
 * @property {[{position: Position, move: string}, {trace: {move: string, steps: Step[]}, board: Board}]} play
 * @property {[{game: Score, player: string, level: Level}, {move: string, centiseeds: number | null}]} think
 * @property {[{position: Position, level: Level}, {move: string, reason: string}]} advice
 * @property {[{position: Position}, Value[]]} values
 * @property {[{position: Position, depth: number}, Tree]} tree
 * @property {[{position: Position, depth: number}, Counts]} counts
 * @property {[{position: Position}, Evaluation]} eval
 * @property {[{game: Score, seats: Seat[], forecasts: (number | null)[]}, string]} record
 */

export {};
