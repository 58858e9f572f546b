// What the program sends to the page. The Rust side of each type is in `src/web`.

/**
 * @typedef {"black" | "white"} Side
 * @typedef {{ en: string, ja: string }} Phrase
 * @typedef {{ winner: Side | null, text: Phrase }} Ending
 *
 * @typedef {object} Frame A position as it is drawn.
 * @property {string} sfen
 * @property {string | null} [check] The square of a royal piece in check.
 * @property {string[]} [zone] The free set-up squares of the side that places next.
 * @property {string[]} [blanks] The squares of a set-up that may not be seen.
 *
 * @typedef {object} Step A move, and the position after it.
 * @property {string} move In USI.
 * @property {Phrase} text
 * @property {Side} side
 * @property {number} number
 * @property {boolean} setup Whether the move belongs to the set-up.
 * @property {Frame} frame
 *
 * @typedef {object} Choices What the side to move may do.
 * @property {string[]} legal
 * @property {"move" | "place" | "arrange" | "name" | "swap"} manner
 *
 * @typedef {{ name: string, title: Phrase, summary: Phrase, rules: Phrase }} About
 *
 * @typedef {object} Offer A game on the start page.
 * @property {About} about
 * @property {Frame} picture
 * @property {string} start The SFEN of its start.
 * @property {string} played An SFEN in which play has begun.
 * @property {string[]} kinds The letters of its pieces, promoted ones too.
 * @property {boolean} hasPlacer
 * @property {boolean} choosesRoyal
 * @property {{ name: string, title: Phrase }[]} handicaps
 *
 * @typedef {{ games: Offer[], levels: number, level: number, commonRules: Phrase }} Catalogue
 *
 * @typedef {object} Entry A stored game or study.
 * @property {string} id
 * @property {"game" | "study"} kind
 * @property {number} changed In milliseconds since 1970.
 * @property {Phrase} title
 * @property {Record<Side, Phrase | null>} names
 * @property {number} moves
 * @property {Ending | null} ending
 * @property {Frame} frame
 *
 * @typedef {{ main: number, byoyomi: number }} Clock In milliseconds.
 * @typedef {{ move?: string, text?: Phrase, choose?: Side, deed?: "declare" | "resign" }} Hint
 *
 * @typedef {object} Game A game in progress, as the side at the screen may see it.
 * @property {string} id
 * @property {number} revision
 * @property {About} about
 * @property {Phrase | null} handicap
 * @property {Record<Side, number | null>} levels Null for a person.
 * @property {Side} side
 * @property {Side} turn
 * @property {"kings" | "choose" | "setup" | "play"} task
 * @property {Side | null} choice
 * @property {boolean} secret Whether a secret set-up is going on.
 * @property {Frame} start
 * @property {Step[]} steps None while there are secrets.
 * @property {Frame} frame
 * @property {number} played
 * @property {number} left The set-up moves that the side at the screen has yet to make.
 * @property {number} drafted The placements that are not confirmed yet.
 * @property {string[]} formations
 * @property {Choices | null} choices
 * @property {Ending | null} ending
 * @property {Record<Side, Clock> | null} clocks
 * @property {Hint | null} hint
 * @property {boolean} thinking
 * @property {boolean} filling Whether the engine is adding to the placements.
 * @property {boolean} paused
 * @property {boolean} canUndo
 * @property {boolean} hasDeclaration
 * @property {boolean} canDeclare
 * @property {string[]} formats
 * @property {string | null} trouble
 *
 * @typedef {object} Worth A score, from Black's side.
 * @property {number} chance
 * @property {number} [centipawns]
 * @property {number} [mate] The plies to a forced end.
 *
 * @typedef {{ worth: Worth, depth: number, steps: Step[] }} Line
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 *
 * @typedef {object} Finding The engine's opinion of a move.
 * @property {string} move
 * @property {Worth} before
 * @property {Worth} worth
 * @property {number} loss
 * @property {Judgement | null} judgement
 * @property {number | null} missedMate
 * @property {Line | null} better
 *
 * @typedef {object} Branching A position of a study. The first is the start, and parents come first.
 * @property {number | null} parent
 * @property {Step | null} step
 * @property {string[]} comments
 * @property {Ending | null} ending
 * @property {boolean} closed Whether its line ends here, so that all its moves are variations.
 *
 * @typedef {object} Study
 * @property {Side} bottom The side from which to see it at first.
 * @property {About} about
 * @property {Phrase | null} handicap
 * @property {Record<Side, Phrase | null>} names
 * @property {[string, string][]} tags
 * @property {Side | null} choice
 * @property {Frame} start
 * @property {Branching[]} nodes
 * @property {Finding[]} findings Along one line from the start.
 * @property {Record<Side, { match_rate?: number | null, average_loss?: number | null }> | null} summary
 *
 * @typedef {{ id: string, revision: number, progress: [number, number] | null, formats: string[], trouble: string | null }} Kept
 * @typedef {Study & Kept} KeptStudy
 */

export {};
