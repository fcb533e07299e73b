// The contract between the frame and a game's page.js. V is the game's view, and S its scene.

/**
 * @template V
 * @typedef {{view: V, scores: number[]}} Frame
 */

/**
 * What a board is drawn on, in play, in the viewer and on the home page alike.
 * @template S
 * @typedef {object} Stage
 * @property {HTMLCanvasElement} canvas
 * @property {S} scene what never changes in this game; null unless the server's page has a Scene
 * @property {string[]} agents by seat: "person" or a player's name
 * @property {import("./sound.js").Sound} sound silent when muted, and wherever sound would be a nuisance
 * @property {boolean} reducedMotion the user asks for reduced motion: no shaking, flashing or flying sparks
 * @property {() => void} wake draws again, after a change that no frame brought
 */

/**
 * @typedef {object} Clock
 * @property {number} width of the canvas, in CSS pixels; the context is already scaled to them
 * @property {number} height
 * @property {number} ratio device pixels to a CSS pixel
 * @property {number} now in milliseconds, as performance.now()
 * @property {number} blend from 0, when the last frame arrived, to 1, when the next is due
 */

/**
 * @template V
 * @typedef {object} Board
 * @property {(frame: Frame<V>, before: Frame<V> | null) => void} show takes the next frame. `before` is null
 *   after a jump (a start, a seek, undo or redo), which should set off no effect or sound.
 * @property {(g: CanvasRenderingContext2D, clock: Clock) => boolean | undefined} draw paints the whole canvas, and
 *   returns true if it must be called again even once `blend` is 1
 */

/** @typedef {{label: string, value: string | number}} Stat */
/**
 * @typedef {object} Gain
 * @property {string} why the end screen adds up points by it
 * @property {number} [points]
 * @property {string} [detail]
 * @property {boolean} [bad]
 * @property {boolean} [tally] for points that trickle in: they add to the same line until a gain that is no tally comes
 */
/** @typedef {Record<string, unknown>} Options */
/** @typedef {{seed?: number, options?: Options}} Setup a seed is drawn if there is none */
/** @typedef {{label: string, run: () => void}} Offer a button on the end screen */
/**
 * @typedef {object} Ending
 * @property {string} title
 * @property {string} [text]
 * @property {Node} [figure] stands in for the account of points
 * @property {Offer[]} [offers]
 * @property {boolean} [retry] "Try again" comes before them
 */
/** @typedef {{name: string, label: string, values: [unknown, string][], usual?: unknown}} Choice an option; unless it has a usual value, the default is its first */

/**
 * @template V
 * @typedef {object} Controls
 * @property {(frame: Frame<V>) => void} [update] is called after each frame and each change of status
 * @property {(result: any) => void} [hint] shows what the server's "hint" call gave
 */

/**
 * @typedef {object} HowTo
 * @property {string} goal one or two sentences
 * @property {string[]} rules
 * @property {[string, string][]} keys keys parted by spaces, and what they do
 * @property {string} touch how to play with a mouse or a finger
 * @property {[string, string][]} scoring an event, and what it pays
 */

/**
 * The default export of NAME/static/page.js.
 * @template V, S
 * @template {Board<V>} B
 * @typedef {object} Page
 * @property {string} accent a light colour, for buttons with dark text
 * @property {number} [aspect] the board's width over its height on a phone; 1 if unset
 * @property {number} [moveMillis] how long `blend` takes in a game that waits for moves; 160 if unset
 * @property {HowTo} howTo
 * @property {Choice[]} [choices] offered under "New game"
 * @property {() => {setup: Setup, label?: string} | undefined} [onward] what a bare link starts, unless the last game is unfinished: a
 *   newcomer's lesson, or a returning player's next level. The label is for the home page's button.
 * @property {(options: Options) => boolean} [fixed] the seed has no bearing on this game, and is neither shown nor compared
 * @property {(message: string) => string} [reword] puts the paths in an error about one of its levels into a player's words
 * @property {{text: string | ((game: import("./play.js").Game) => string), action?: unknown, countdown?: boolean}} [ready] gives a
 *   fresh game a Start card; Start sends the action. A countdown comes before that, and before a paused game goes on.
 * @property {(view: V, scene: S) => Stat | undefined} [headline] the largest figure in a game of one seat, in place of the score
 * @property {(stage: Stage<S>) => B} board is called for each new game
 * @property {(play: import("./play.js").Play<V>, board: B) => Controls<V> | undefined} control binds input, for each
 *   new game; the frame undoes every binding and empties `pad` and `panel` when that game is left
 * @property {(view: V, scene: S) => Stat[]} stats shown beside the score
 * @property {(frame: Frame<V>, before: Frame<V>) => Gain[]} explain says what a frame paid or cost
 * @property {(frame: Frame<V>, play: import("./play.js").Play<V>) => Ending} ending
 *   words the end screen; its offers come before the frame's own
 * @property {(seat: number) => {color: string, mark: string}} [seat] tells seats apart, by more than colour
 */

/** @typedef {Page<any, any, any>} AnyPage */

export {};
