// The recording that data.rs wrote into the page, in the form that the other files use.

const FORMAT_VERSION = 1;

/** A variable with more values than this is shown by its bounds. */
export const MAX_LISTED = 64n;

/** Stands for a missing node or constraint. */
export const NONE = -1;

export const Fate = { PASSED: 0, FAILED: 1, SOLUTION: 2 };

/**
 * @typedef {"=" | "≠" | "≤" | "≥"} Relation
 * @typedef {{ variable: number, relation: Relation, value: bigint }} Fact
 * @typedef {{ node: number, from: number, to: number, culprits: number[] }} Jump
 * @typedef {{ kind: "table" | "chessboard" }
 *   | { kind: "sudoku", boxRows: number, boxColumns: number }} Picture
 *
 * @typedef {object} Variable
 * @property {string} name
 * @property {[bigint, bigint][]} ranges Its declared values.
 * @property {bigint[] | null} values The same one by one, unless they are too many.
 *
 * @typedef {object} Run One search. Its arrays are indexed by node, with the root at 0.
 * @property {string} name
 * @property {boolean} isCut
 * @property {number[]} parents
 * @property {number[]} decisions Positions in `facts`.
 * @property {number[]} fates
 * @property {number[]} blamed The constraint that failed.
 * @property {number[][]} prunings A fact, then its constraint, for each pruning.
 * @property {Jump[]} jumps
 *
 * @typedef {object} Recording
 * @property {string} title
 * @property {Picture} picture
 * @property {{ nodes: number, prunings: number }} limits
 * @property {Variable[]} variables
 * @property {string[]} constraints
 * @property {Fact[]} facts
 * @property {Run[]} runs
 *
 * @typedef {Omit<Recording, "variables" | "facts"> & {
 *   version: number,
 *   variables: { name: string, ranges: [string, string][] }[],
 *   facts: [number, Relation, string][],
 * }} Stored Values are stored as text, since a JSON number is rounded past 2^53.
 */

/** @param {string} json @returns {Recording} */
export function readRecording(json) {
  /** @type {Stored} */
  const stored = JSON.parse(json);
  if (stored.version !== FORMAT_VERSION) {
    throw new Error(`the recording has version ${stored.version}, not ${FORMAT_VERSION}`);
  }
  return {
    ...stored,
    variables: stored.variables.map(readVariable),
    facts: stored.facts.map(([variable, relation, value]) => ({
      variable,
      relation,
      value: BigInt(value),
    })),
  };
}

/** @param {Stored["variables"][number]} stored @returns {Variable} */
function readVariable(stored) {
  /** @type {[bigint, bigint][]} */
  const ranges = stored.ranges.map(([first, last]) => [BigInt(first), BigInt(last)]);
  const listed = () =>
    ranges.flatMap(([first, last]) =>
      Array.from({ length: Number(last - first) + 1 }, (_, offset) => first + BigInt(offset)),
    );
  return { name: stored.name, ranges, values: sizeOf(ranges) <= MAX_LISTED ? listed() : null };
}

/** @param {[bigint, bigint][]} ranges */
export function sizeOf(ranges) {
  return ranges.reduce((size, [first, last]) => size + last - first + 1n, 0n);
}

/** The nodes from the root down to `node`, so indexed by depth.
 * @param {ArrayLike<number>} parents @param {number} node */
export function pathTo(parents, node) {
  const path = [];
  for (let at = node; at !== NONE; at = parents[at]) path.push(at);
  return path.reverse();
}
