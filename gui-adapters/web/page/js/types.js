// The shapes that the page and the server exchange. Boards, steps, trees, counts and evaluations
// are the engine's own JSON: see protocol/teaching.md.

/** @typedef {"south" | "north"} Side */
/** @typedef {"kalah" | "avalanche" | "kiothi" | "oware" | "togyzkumalak" | "mangala"} Variant */
/** @typedef {"foolish" | "novice" | "capable" | "clever" | "wise" | "perfect"} Level */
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
 * @property {boolean} [no_captures]
 * @property {boolean} [end_on_mover_empty]
 * @property {boolean} [sweep_to_empty]
 * @property {boolean} [sweep_to_mover]
 * @property {boolean} [play_on_while_empty]
 */

/**
 * @typedef {object} Board
 * @property {Variant} variant
 * @property {string} fen
 * @property {Record<Side, number[]>} rows
 * @property {Record<Side, number>} stores
 * @property {Place[]} nki
 * @property {Record<Side, Place | null>} [tuzdyks] By owner.
 * @property {Side} mover
 * @property {"pie" | "setup" | "play" | "over"} phase
 * @property {string[]} choices
 * @property {string[]} [playok] Each choice in PlayOK's notation.
 * @property {number | null} moves_since_capture
 * @property {number | null} no_capture_limit
 * @property {"p1win" | "p2win" | "draw" | "none"} result
 */

/**
 * @typedef {{op: "lift", from: Place, seeds: number}
 *   | {op: "sow", into: Place[]}
 *   | {op: "capture" | "collect" | "sweep", from: Place, seeds: number, into: Place}
 *   | {op: "nki", pits: Place[]}
 *   | {op: "tuzdyk", pit: Place}
 *   | {op: "again" | "swap"}
 *   | {op: "end", reason: string, result: Board["result"]}} Step
 */

/** @typedef {{before: Board, steps: Step[]}} Played A move that was made. */

/**
 * A game's rules, start and moves. Rules that are left out have their defaults.
 * @typedef {object} GameRecord
 * @property {Partial<Rules>} rules
 * @property {string | null} [fen] Where it starts, if not at the usual start.
 * @property {string[]} [moves]
 */

/** @typedef {{rules: Rules, fen: string, moves?: string[]}} Position The one after the moves. */
/** @typedef {{kind: "random" | "fair", seed: number}} Deal How a start was dealt. */
/** @typedef {[win: number, draw: number, loss: number]} Chances In thousandths. */

/**
 * @typedef {object} Seat
 * @property {"person" | "sower" | "guest"} player
 * @property {Level} level With a rating, the nearest level, which gives the advice.
 * @property {number} [elo] The rating that Sower plays at in this seat, in place of the level.
 */

/**
 * What a move is worth to the mover.
 * @typedef {object} Value
 * @property {string} move
 * @property {number} centiseeds The final lead to expect, at 100 a seed.
 * @property {boolean} proven
 * @property {Chances | null} [wdl]
 * @property {string[]} [pv] The principal variation, from the move itself.
 * @property {Verdict} [verdict] Only in the answer to `values`.
 */

/**
 * How a move compares with the best.
 * @typedef {object} Verdict
 * @property {number} cost At 100 a seed.
 * @property {boolean} proven Whether the cost is exact.
 * @property {"inaccuracy" | "mistake" | "blunder" | null} grade
 * @property {number | null} accuracy From 0 to 1, or null for a move that does not count.
 */

/**
 * What may be added to a search, which still ends when its time is up.
 * @typedef {object} Scope
 * @property {string} [only] The only move to search, or in Kiothi's setup the one pit to lift.
 * @property {number} [nodes]
 */

/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {Record<Outcome, number>} Replies The opponent's turns, by their outcome for the opponent. */

/**
 * A turn in the explorer, as `sower explore --json` gives it: see docs/explorer.md.
 * @typedef {object} ListedTurn
 * @property {string[]} moves
 * @property {boolean} whole Otherwise it stands for all the turns that begin so.
 * @property {number | null} margin In seeds, if it is proven.
 * @property {Outcome | null} outcome
 * @property {number | null} estimate In seeds, if it is not.
 * @property {Level[]} traps
 * @property {string[][]} line The turns that follow.
 * @property {Replies | null} [replies] Comes with the sequel.
 */

/** @typedef {{move: string, reason: string, values: Value[]}} Advice The best value is first. */

/**
 * @typedef {object} RecordedGame
 * @property {GameRecord} game
 * @property {string} title
 * @property {(number | null)[]} forecasts The scores, without those that are noise.
 * @property {string[]} names South's, then North's.
 * @property {Board["result"] | null} result
 * @property {"normal" | "illegal-move" | "time" | "crash" | "stall" | "unfinished" | "resignation" | "agreement"} termination
 * @property {string} line The record as the file has it.
 * @property {string[]} notes How it was read, where that was not plain.
 */

/**
 * A game of a file, or why it cannot be read. The last may have the line in which the file breaks off.
 * @typedef {(RecordedGame | {error: string}) & {cut_off_at?: number}} FileEntry
 */

/** @typedef {Pick<RecordedGame, "result" | "termination">} Forfeit */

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

/**
 * @typedef {object} Welcome
 * @property {Rules} rules
 * @property {string | null} guest The name of the engine given with `--engine`.
 * @property {number[]} level_elos Each rated level's rating. The first and the last are the range.
 * @property {number} tree_depth
 * @property {number} count_depth
 */

/**
 * What the page may ask, each as [question, answer].
 * @typedef {object} Questions
 * @property {[{}, Welcome]} welcome
 * @property {[{game: GameRecord}, {rules: Rules, fen: string | null, moves: string[], boards: Board[]}]} open
 * @property {[{text: string, rules: Partial<Rules>}, {fen: string, note: string | null, game: GameRecord}]} read
 * @property {[Deal & {rules: Partial<Rules>}, {fen: string}]} deal
 * @property {[{position: Position, move: string}, {trace: {move: string, steps: Step[]}, board: Board}]} play
 * @property {[{game: GameRecord, player: string, level: Level, elo?: number}, {move: string, centiseeds: number | null, wdl: Chances | null, proven: boolean}]} think
 * @property {[{position: Position, level: Level, scope?: Scope}, Advice]} advice
 * @property {[{position: Position, scope?: Scope}, Value[]]} values
 * @property {[{position: Position}, Value[] | null]} proof
 * @property {[{position: Position}, ListedTurn[]]} turns
 * @property {[{position: Position, turn: string[], outcome: Outcome, line: string[]}, Pick<ListedTurn, "replies" | "line">]} sequel
 * @property {[{position: Position, depth: number}, Tree]} tree
 * @property {[{position: Position, depth: number}, Counts]} counts
 * @property {[{position: Position}, Evaluation]} eval
 * @property {[{game: GameRecord, names: string[], forecasts: (number | null)[]}, string]} record
 * @property {[{format: "ogn" | "pgn", game: GameRecord, names: string[], ending: (string | null)[] | null}, string]} export
 */

export {};
