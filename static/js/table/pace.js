/** How long the table screen dwells on each of several rolls. The GM's page counts along. */

const LONGEST_MS = 3000;
const SHORTEST_MS = 1400;
const WHOLE_SHOW_MS = 30_000;

/** @param {number} rolls */
export const dwell = (rolls) => Math.max(SHORTEST_MS, Math.min(LONGEST_MS, WHOLE_SHOW_MS / rolls));
