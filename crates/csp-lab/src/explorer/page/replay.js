// The domains at a node, found by applying what was recorded on the way down to it.

import { Fate, NONE, pathTo, sizeOf } from "explorer/recording.js";

/** @import { Fact, Jump, Recording, Run, Variable } from "explorer/recording.js" */

/**
 * @typedef {object} Narrowing A decision or a pruning that took effect.
 * @property {Fact} fact
 * @property {number} node
 * @property {number} constraint
 * @property {boolean} isDecision
 * @property {bigint} removed How many values it took away.
 */

/** @param {Fact} fact @param {bigint} value */
function allows({ relation, value: bound }, value) {
  if (relation === "=") return value === bound;
  if (relation === "≠") return value !== bound;
  return relation === "≤" ? value <= bound : value >= bound;
}

/** The values that a variable has left, and how it lost the others. */
export class Domain {
  /** @param {Variable} variable */
  constructor(variable) {
    this.ranges = [...variable.ranges];
    this.size = sizeOf(this.ranges);
    /** @type {Narrowing[]} */
    this.history = [];
    /** The decision or the assumption that gave it a value. @type {Narrowing | undefined} */
    this.choice = undefined;
  }

  /** @param {Fact} fact @param {number} node @param {number} constraint
   * @param {boolean} isDecision */
  narrow(fact, node, constraint, isDecision) {
    const before = this.size;
    if (fact.relation === "≠") this.#remove(fact.value);
    else this.#clip(fact);
    const narrowing = { fact, node, constraint, isDecision, removed: before - this.size };
    if (isDecision || narrowing.removed > 0n) this.history.push(narrowing);
    if (fact.relation === "=" && constraint === NONE) this.choice ??= narrowing;
    return narrowing;
  }

  /** What took a declared value away, if anything did. @param {bigint} value */
  removerOf(value) {
    return this.history.find(({ fact }) => !allows(fact, value));
  }

  /** @param {bigint} value */
  #remove(value) {
    const at = this.ranges.findLastIndex(([first]) => first <= value);
    if (at < 0 || this.ranges[at][1] < value) return;
    const [first, last] = this.ranges[at];
    /** @type {[bigint, bigint][]} */
    const halves = [
      [first, value - 1n],
      [value + 1n, last],
    ];
    this.ranges.splice(at, 1, ...halves.filter(([low, high]) => low <= high));
    this.size -= 1n;
  }

  /** @param {Fact} fact */
  #clip({ relation, value }) {
    this.ranges = this.ranges.flatMap(([first, last]) => {
      const low = relation !== "≤" && value > first ? value : first;
      const high = relation !== "≥" && value < last ? value : last;
      return low <= high ? [/** @type {[bigint, bigint]} */ ([low, high])] : [];
    });
    this.size = sizeOf(this.ranges);
  }
}

/** Everything that holds at one node of a run. */
export class State {
  /** @type {Map<number, Domain>} */
  #domains = new Map();

  /** @param {Recording} recording @param {Run} run @param {number} node */
  constructor(recording, run, node) {
    this.recording = recording;
    this.run = run;
    this.node = node;
    this.path = pathTo(run.parents, node);
    this.hasFailed = run.fates[node] === Fate.FAILED;
    this.isSolution = run.fates[node] === Fate.SOLUTION;
    /** @type {Jump[]} */
    this.jumps = run.jumps.filter((jump) => jump.node === node);
    /** The conflict sets of those jumps, together. */
    this.culprits = new Set(this.jumps.flatMap((jump) => jump.culprits));
    /** The prunings of this node alone. @type {Narrowing[]} */
    this.prunings = [];
    for (const ancestor of this.path) this.#apply(ancestor);
  }

  /** @param {number} variable */
  domain(variable) {
    const domain = this.#domains.get(variable) ?? new Domain(this.recording.variables[variable]);
    this.#domains.set(variable, domain);
    return domain;
  }

  /** The root has none. @param {number} node @returns {Fact | undefined} */
  decisionAt(node) {
    return this.recording.facts[this.run.decisions[node]];
  }

  /** @param {number} node */
  #apply(node) {
    const decision = this.decisionAt(node);
    if (decision) this.domain(decision.variable).narrow(decision, node, NONE, true);
    const prunings = this.run.prunings[node];
    for (let at = 0; at < prunings.length; at += 2) {
      const fact = this.recording.facts[prunings[at]];
      const narrowing = this.domain(fact.variable).narrow(fact, node, prunings[at + 1], false);
      if (node === this.node && narrowing.removed > 0n) this.prunings.push(narrowing);
    }
  }
}
