// The domains as a chessboard, a Sudoku grid or a table. All three are the same elements, a group
// for each variable and a button for each value, which pictures.css arranges.

import { clamp } from "explorer/camera.js";
import { make, setText } from "explorer/dom.js";
import { domainText } from "explorer/sentences.js";

/** @import { Recording } from "explorer/recording.js" */
/** @import { State } from "explorer/replay.js" */

/**
 * @typedef {{ variable: number, value: bigint | null }} Selection
 * @typedef {Selection & { button: HTMLButtonElement }} Cell
 * @typedef {{ variable: number, element: HTMLElement, cells: Cell[], summary: Cell }} Group
 */

const TABLE_ROWS = 100;
const MAX_SUDOKU_SIDE = 25;

/** The picture that was asked for, or a table if the model does not have its shape.
 * @param {Recording} recording */
function kindOf({ picture, variables }) {
  const allHave = (/** @type {number} */ size) =>
    size > 0 && variables.every(({ values }) => values?.length === size);
  if (picture.kind !== "sudoku") return allHave(variables.length) ? picture.kind : "table";
  const side = picture.boxRows * picture.boxColumns;
  const fits = side <= MAX_SUDOKU_SIDE && variables.length === side * side && allHave(side);
  return fits ? "sudoku" : "table";
}

/** @param {State} state @param {Cell} cell */
function statusOf(state, { variable, value }) {
  const domain = state.domain(variable);
  const remover = value === null ? undefined : domain.removerOf(value);
  if (remover) {
    if (remover === domain.choice) return "unused";
    return remover.node === state.node ? "just removed" : "removed";
  }
  if (domain.size !== 1n) return "possible";
  if (!domain.choice) return "forced";
  if (state.hasFailed && state.decisionAt(state.node)?.variable === variable) return "failed";
  return domain.choice.isDecision ? "chosen" : "given";
}

export class DomainPicture {
  /** @type {Group[]} */
  #groups = [];
  #pager = make("select", "pager");
  /** @type {State | undefined} */
  #state;

  /** @param {HTMLElement} frame @param {Recording} recording
   * @param {(selection: Selection) => void} onSelect */
  constructor(frame, recording, onSelect) {
    this.frame = frame;
    this.recording = recording;
    this.onSelect = onSelect;
    this.kind = kindOf(recording);
    this.element = make("div", `picture ${this.kind}`);
    this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
    // A click leaves the focus where it was, so that the arrows go on stepping through the search.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: "Domains" });
    frame.append(this.element);

    const { picture, variables } = recording;
    this.pageSize = this.kind === "table" ? TABLE_ROWS : Math.max(variables.length, 1);
    this.element.style.setProperty("--side", String(variables[0]?.values?.length));
    if (picture.kind === "sudoku") {
      this.element.style.setProperty("--box-rows", String(picture.boxRows));
      this.element.style.setProperty("--box-columns", String(picture.boxColumns));
    }
    if (variables.length > this.pageSize) this.#addPager();
    this.#turnTo(0);
  }

  /** @param {State} state @param {Selection | null} selection */
  show(state, selection) {
    const current = state.decisionAt(state.node)?.variable;
    const hasMoved = state !== this.#state;
    if (hasMoved && current !== undefined) this.#turnTo(Math.floor(current / this.pageSize));
    this.#state = state;
    for (const { variable, element, cells, summary } of this.#groups) {
      const domain = state.domain(variable);
      element.classList.toggle("current", variable === current);
      element.classList.toggle("culprit", state.culprits.has(variable));
      element.classList.toggle("emptied", domain.size === 0n);
      element.classList.toggle("fixed", domain.size === 1n);
      const isDigit = this.kind === "sudoku" && domain.size === 1n;
      setText(summary.button, isDigit ? String(domain.ranges[0][0]) : domainText(domain));
      for (const cell of [...cells, summary]) {
        const isSelected = selection?.variable === variable && selection.value === cell.value;
        cell.button.classList.toggle("selected", isSelected);
        this.#setStatus(cell, statusOf(state, cell));
      }
    }
    if (hasMoved && this.kind === "table") this.#scrollToCurrent();
  }

  /** @param {Cell} cell @param {string} status */
  #setStatus({ button, variable, value }, status) {
    if (button.dataset.status === status) return;
    button.dataset.status = status;
    if (value === null) return;
    button.ariaLabel = `${this.recording.variables[variable].name} = ${value}, ${status}`;
  }

  #scrollToCurrent() {
    const row = this.element.querySelector(".current");
    if (!(row instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.element;
    const bottom = row.offsetTop + row.offsetHeight;
    if (row.offsetTop < scrollTop || bottom > scrollTop + clientHeight) {
      this.element.scrollTop = row.offsetTop - clientHeight / 2;
    }
  }

  #addPager() {
    const { variables } = this.recording;
    for (let first = 0; first < variables.length; first += this.pageSize) {
      const last = Math.min(first + this.pageSize, variables.length) - 1;
      this.#pager.add(new Option(`${variables[first].name} to ${variables[last].name}`));
    }
    this.#pager.ariaLabel = "Variables shown";
    this.#pager.addEventListener("change", () => {
      this.#turnTo(this.#pager.selectedIndex);
      if (this.#state) this.show(this.#state, null);
    });
    this.frame.prepend(this.#pager);
  }

  /** @param {number} page */
  #turnTo(page) {
    const first = page * this.pageSize;
    if (this.#groups[0]?.variable === first) return;
    const length = Math.min(this.pageSize, this.recording.variables.length - first);
    this.#groups = Array.from({ length }, (_, offset) => this.#makeGroup(first + offset));
    this.#pager.selectedIndex = page;
    this.element.replaceChildren(...this.#groups.map((group) => group.element));
  }

  /** @param {number} variable @returns {Group} */
  #makeGroup(variable) {
    const { picture, variables } = this.recording;
    const { name, values } = variables[variable];
    const cells = (values ?? []).map((value) => this.#makeCell({ variable, value }));
    const summary = this.#makeCell({ variable, value: null });
    const label = make("span", "name", name);
    const list = make("span", "values", ...cells.map((cell) => cell.button));
    const element = make("div", values ? "variable" : "variable wide", label, list, summary.button);
    label.title = summary.button.title = name;
    if (picture.kind === "sudoku" && values) {
      const row = Math.floor(variable / values.length);
      element.classList.toggle("box-top", row % picture.boxRows === 0);
      element.classList.toggle("box-left", variable % picture.boxColumns === 0);
    }
    return { variable, element, cells, summary };
  }

  /** @param {Selection} selection @returns {Cell} */
  #makeCell(selection) {
    const { value } = selection;
    const button = make("button", value === null ? "summary" : "value", String(value ?? ""));
    button.tabIndex = -1;
    button.addEventListener("click", () => this.onSelect(selection));
    return { ...selection, button };
  }

  /** The picture is one stop of the Tab key, and the arrows move within it.
   * @param {KeyboardEvent} event */
  #moveFocus(event) {
    const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[
      event.key
    ];
    if (!move || this.#groups.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const shown = (/** @type {Group} */ { cells, summary }) =>
      [...cells, summary].map((cell) => cell.button).filter((button) => button.offsetParent);
    const row = this.#groups.findIndex(({ element }) => element.contains(document.activeElement));
    if (row < 0) return shown(this.#groups[0])[0].focus();
    const column = shown(this.#groups[row]).findIndex((button) => button === event.target);
    const targets = shown(this.#groups[row + move[0]] ?? this.#groups[row]);
    targets[clamp(column + move[1], 0, targets.length - 1)].focus();
  }
}
