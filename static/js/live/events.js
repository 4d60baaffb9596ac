/**
 * The events of a push, as `LoggedEvent.as_json` writes them.
 * @typedef {object} GameEvent
 * @property {string} text
 * @property {"move" | "damage" | "heal" | "sighting" | "no_fight" | "overview"} [effect] How the map shows it.
 * @property {Cue} [cue]
 * @property {string} [troop]
 * @property {number} [amount]
 * @property {number} [round]
 * @property {boolean} [roll]
 * @property {string[]} [between] The troops in a roll.
 * @property {Record<string, number>} [blows] A roll's damage, by troop.
 * @property {[string, string][]} [flights] Each shooter with its target.
 * @property {number} [first] The first version that was undone or redone.
 * @property {number} [step] The last such version.
 * @property {number} [to] The version that a rewind returned to.
 */

/** @typedef {"announcement" | "result" | "play_goes_on" | "taken_back" | "fog_gone" | "new_art"} Cue */

/** @type {(events: GameEvent[] | undefined, wanted: Cue) => boolean} */
export const hasCue = (events, wanted) => Boolean(events?.some(({ cue }) => cue === wanted));

/** @param {GameEvent} event */
export const isStart = ({ effect, round }) => effect === "overview" && round === 1;

/**
 * The versions that an event takes back or brings again, if it is an undo, redo or rewind.
 * @param {GameEvent} event
 */
export function stepsAffected({ cue, first = 0, step = 0, to }) {
  if (to !== undefined) return { first: to + 1, last: to, isTakenBack: true };
  return step ? { first: first || step, last: step, isTakenBack: cue === "taken_back" } : null;
}
