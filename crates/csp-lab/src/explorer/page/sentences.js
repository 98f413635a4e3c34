// Says in words what happened at a node, and why a value is gone.

import { MAX_LISTED, NONE } from "explorer/recording.js";

/** @import { Fact, Jump, Recording } from "explorer/recording.js" */
/** @import { Domain, Narrowing, State } from "explorer/replay.js" */

/** @typedef {{ text: string, node?: number }} Reason A sentence, and the node that it is about. */

const MAX_NAMED = 6;
const MAX_REASONS = 12;
const numbers = new Intl.NumberFormat("en");
const lists = new Intl.ListFormat("en-GB");

/** @param {number | bigint} count */
export const grouped = (count) => numbers.format(count);

/** @param {number | bigint} count @param {string} noun */
export const counted = (count, noun) =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @param {Recording} recording @param {Fact} fact */
export function factText(recording, { variable, relation, value }) {
  return `${recording.variables[variable].name} ${relation} ${value}`;
}

/** A set with its runs shortened, or else its bounds. @param {Domain} domain */
export function domainText({ ranges, size }) {
  if (size === 0n) return "empty";
  if (size > MAX_LISTED || ranges.length > MAX_NAMED) {
    return `${ranges[0][0]} … ${ranges[ranges.length - 1][1]} (${grouped(size)} values)`;
  }
  const runs = ranges.map(([first, last]) =>
    first === last ? `${first}` : `${first}${last - first > 1n ? "…" : ", "}${last}`,
  );
  return `{${runs.join(", ")}}`;
}

/** What the node decides and prunes. @param {State} state */
export function describeStep(state) {
  const decision = state.decisionAt(state.node);
  const verb = decision?.relation === "≠" ? "Rule out a value:" : "Try";
  const opening = decision
    ? `${verb} ${factText(state.recording, decision)}.`
    : "The search starts, with nothing decided.";
  if (state.prunings.length === 0) {
    return decision && !state.hasFailed ? `${opening} Nothing clashes so far.` : opening;
  }
  const removed = state.prunings.reduce((sum, pruning) => sum + pruning.removed, 0n);
  const variables = [...new Set(state.prunings.map(({ fact }) => fact.variable))];
  const from =
    variables.length > MAX_NAMED
      ? counted(variables.length, "variable")
      : lists.format(variables.map((variable) => state.recording.variables[variable].name));
  const cause = decision ? "That removes" : "What is known already removes";
  return `${opening} ${cause} ${counted(removed, "value")} from ${from}.`;
}

/** How the node ends, if the search cannot go deeper. @param {State} state */
export function describeFate(state) {
  if (state.isSolution)
    return "A solution: every variable has a value, and every constraint holds.";
  if (!state.hasFailed) return "";
  const emptied = state.prunings.find(({ fact }) => state.domain(fact.variable).size === 0n);
  if (emptied) {
    const { name } = state.recording.variables[emptied.fact.variable];
    return `Dead end: ${causeText(state, emptied.constraint)} leaves ${name} with no value.`;
  }
  const blamed = state.run.blamed[state.node];
  if (blamed === NONE) return "Dead end: the domains and the assumptions allow no solution.";
  return `Dead end: ${causeText(state, blamed)} cannot be met.`;
}

/** @param {State} state @param {Jump} jump */
export function describeJump(state, { from, to, culprits }) {
  const { variables } = state.recording;
  const nameAt = (/** @type {number} */ depth) =>
    variables[state.decisionAt(state.path[depth])?.variable ?? NONE]?.name ?? "the next variable";
  const opening = `Backjump: ${nameAt(from)} has run out of values`;
  if (to === 0) return `${opening}. Its conflict set is empty, so the search ends.`;
  const set = culprits.map(
    (it) => `${variables[it].name} = ${state.domain(it).choice?.fact.value}`,
  );
  const skipped = counted(from - to - 1, "decision");
  return `${opening}. Its conflict set is {${set.join(", ")}}, so the search jumps over ${skipped}, back to ${nameAt(to)}.`;
}

/** Why a value is gone; or, with no value, all that has narrowed the variable.
 * @param {State} state @param {number} variable @param {bigint | null} value
 * @returns {Reason[]} */
export function explain(state, variable, value) {
  const domain = state.domain(variable);
  const { name } = state.recording.variables[variable];
  const reason = (/** @type {string} */ subject, /** @type {Narrowing} */ narrowing) => ({
    text: `${subject} ${originText(state, narrowing)}.`,
    node: narrowing.node,
  });
  const remover = value === null ? undefined : domain.removerOf(value);
  if (remover) return [reason(`${name} = ${value} was removed`, remover)];
  if (value !== null && domain.size > 1n)
    return [{ text: `${name} = ${value} is still possible.` }];

  const earlier = domain.history.length - MAX_REASONS;
  return [
    { text: `${name}: ${domainText(domain)}.` },
    ...(earlier > 0 ? [{ text: `After ${counted(earlier, "earlier change")}:` }] : []),
    ...domain.history
      .slice(-MAX_REASONS)
      .map((narrowing) => reason(factText(state.recording, narrowing.fact), narrowing)),
  ];
}

/** @param {State} state @param {Narrowing} narrowing */
function originText(state, { node, constraint, isDecision }) {
  const decision = state.decisionAt(node);
  if (!decision) return `by ${causeText(state, constraint)}, before any decision`;
  const decided = `the decision ${factText(state.recording, decision)}`;
  return isDecision ? `by ${decided}` : `by ${causeText(state, constraint)}, after ${decided}`;
}

/** @param {State} state @param {number} constraint */
function causeText({ recording }, constraint) {
  if (constraint === NONE) return "an assumption";
  return `the constraint “${recording.constraints[constraint]}”`;
}
