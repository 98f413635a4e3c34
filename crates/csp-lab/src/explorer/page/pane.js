// One run's half of the page: its counters, its domains, its sentences and its tree.

import { find, make, setText } from "explorer/dom.js";
import { DomainPicture } from "explorer/picture.js";
import { Fate, NONE, pathTo } from "explorer/recording.js";
import { State } from "explorer/replay.js";
import * as say from "explorer/sentences.js";
import { latestNode, partitionPoint, skips } from "explorer/timeline.js";
import { Tree } from "explorer/tree.js";

/** @import { Camera } from "explorer/camera.js" */
/** @import { Layout } from "explorer/layout.js" */
/** @import { Selection } from "explorer/picture.js" */
/** @import { Player } from "explorer/player.js" */
/** @import { Recording } from "explorer/recording.js" */
/** @import { Track } from "explorer/timeline.js" */

/** @typedef {{ layout: Layout, camera: Camera }} View */

/** @type {Record<string, string | undefined>} */
const STRATEGIES = {
  bt: "backtracking",
  bj: "backjumping",
  cbj: "conflict-directed backjumping",
  fc: "forward checking",
  "fc-cbj": "forward checking with jumps",
  mac: "arc consistency",
};

export class Pane {
  /** @type {Selection | null} */
  #selection = null;
  #shownStep = NONE;

  /** @param {Recording} recording @param {Track} track @param {Track | undefined} rival
   * @param {View} view @param {Player} player */
  constructor(recording, track, rival, { layout, camera }, player) {
    const template = find(document, "#pane", HTMLTemplateElement);
    this.element = find(document.importNode(template.content, true), ".pane", HTMLElement);
    this.recording = recording;
    this.track = track;
    this.rival = rival;
    this.player = player;
    this.state = new State(recording, track.run, 0);

    const { name, fates } = track.run;
    const nodes = [...fates.keys()];
    /** The nodes that each counter counts. */
    this.counters = {
      nodes: nodes.slice(1),
      failures: nodes.filter((node) => node > 0 && fates[node] === Fate.FAILED),
      solutions: nodes.filter((node) => fates[node] === Fate.SOLUTION),
    };
    setText(this.#part("h2 span"), name);
    setText(this.#part("h2 small"), STRATEGIES[name.split(",")[0]] ?? "");
    for (const [counter, { length }] of Object.entries(this.counters)) {
      setText(this.#part(`.${counter} .total`), `of ${say.grouped(length)}`);
    }

    this.picture = new DomainPicture(this.#part(".domains"), recording, (selection) => {
      this.#selection = selection;
      this.#showDomains();
    });
    const canvas = find(this.element, "canvas", HTMLCanvasElement);
    canvas.ariaLabel = `The search tree of ${name}`;
    this.tree = new Tree(canvas, layout, camera, track, rival);
    camera.listen(
      canvas,
      () => player.redraw(),
      (x, y) => {
        const step = this.tree.pick(x, y);
        if (step !== undefined) player.seek(step);
      },
    );
    new ResizeObserver(() => {
      camera.x.resize(canvas.clientWidth);
      camera.y.resize(canvas.clientHeight);
      player.redraw();
    }).observe(canvas);
  }

  /** The node of the drawing that the timeline is at. */
  get place() {
    return Math.min(this.player.step, this.track.nodes.length - 1);
  }

  /** Brings all but the tree up to date. */
  update() {
    const { step } = this.player;
    if (step === this.#shownStep) return;
    this.#shownStep = step;
    const node = latestNode(this.track, step);
    const isSkipping = skips(this.track, step);
    const shown = isSkipping ? this.#lastSharedNode(step) : node;
    if (shown !== this.state.node) this.state = new State(this.recording, this.track.run, shown);
    for (const [counter, nodes] of Object.entries(this.counters)) {
      const count = partitionPoint(nodes, (it) => it <= node);
      setText(this.#part(`.${counter} .count`), say.grouped(count));
    }
    this.#showStory(step, isSkipping);
    this.#showDomains();
    const { camera, layout } = this.tree;
    camera.x.reveal(layout.xs[this.place]);
    camera.y.reveal(layout.depths[this.place]);
  }

  draw() {
    this.tree.draw(this.state, this.player.step);
  }

  /** Zooms about the current node. @param {number} factor */
  zoom(factor) {
    const { camera, layout } = this.tree;
    const [x, y] = [layout.xs[this.place], layout.depths[this.place]];
    camera.zoom(factor, 0, 0);
    camera.x.centre(x);
    camera.y.centre(y);
  }

  /** The run's deepest node above a step, whose domains show why it goes no further.
   * @param {number} step */
  #lastSharedNode(step) {
    const nodes = pathTo(this.track.parents, step).map((it) => this.track.nodes[it]);
    return nodes.findLast((node) => node !== NONE) ?? 0;
  }

  /** @param {number} step @param {boolean} isSkipping */
  #showStory(step, isSkipping) {
    const { state, track } = this;
    const { name, parents, isCut } = track.run;
    const end = isCut ? "The recording is cut here." : "The search ends here.";
    const lines = isSkipping
      ? [["skipped", `${name} never visits this node. ${this.#whySkipped(step)}`]]
      : [
          ["step", say.describeStep(state)],
          [state.isSolution ? "solution" : "failure", say.describeFate(state)],
          ...state.jumps.map((jump) => ["jump", say.describeJump(state, jump)]),
          ["end", state.node === parents.length - 1 ? end : ""],
        ];
    const paragraphs = lines
      .filter(([, text]) => text)
      .map(([kind, text]) => make("p", kind, text));
    const story = this.#part(".story");
    story.ariaLive = this.player.isPlaying ? "off" : "polite";
    story.replaceChildren(...paragraphs);
  }

  /** @param {number} step */
  #whySkipped(step) {
    const { state, rival, recording } = this;
    const decision = state.decisionAt(state.node);
    const where = decision ? say.factText(recording, decision) : "the root";
    if (state.hasFailed) return `It stopped above, at ${where}. ${say.describeFate(state)}`;
    const branch = pathTo(this.track.parents, step)[state.path.length];
    const fact = rival && recording.facts[rival.run.decisions[rival.nodes[branch]]];
    if (fact?.relation === "=" && state.domain(fact.variable).removerOf(fact.value)) {
      return say.explain(state, fact.variable, fact.value)[0].text;
    }
    const latest = latestNode(this.track, step);
    const hasJumped = this.track.run.jumps.some((jump) => jump.node === latest);
    return hasJumped
      ? "It has jumped back over this branch."
      : `It takes no such branch below ${where}.`;
  }

  #showDomains() {
    const selection = this.#selection;
    this.picture.show(this.state, selection);
    if (!selection) return;
    const reasons = say.explain(this.state, selection.variable, selection.value);
    const paragraphs = reasons.map(({ text, node }) => {
      if (node === undefined || node === this.state.node) return make("p", "", text);
      const link = make("button", "link", "Go there");
      link.addEventListener("click", () => this.player.seek(this.track.steps[node]));
      return make("p", "", text, " ", link);
    });
    this.#part(".why").replaceChildren(...paragraphs);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.element, selector, HTMLElement);
  }
}
