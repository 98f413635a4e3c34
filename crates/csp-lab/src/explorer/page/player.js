// The position on the timeline, and its motion. The page is redrawn at most once a frame.

import { clamp } from "explorer/camera.js";

export class Player {
  step = 0;
  isPlaying = false;
  stepsPerSecond = 2;
  #isFrameDue = false;
  #lastTime = 0;
  #stepsOwed = 0;

  /** @param {number} length @param {() => void} render */
  constructor(length, render) {
    this.lastStep = length - 1;
    this.render = render;
  }

  /** Goes to a step, and pauses there. @param {number} step */
  seek(step) {
    this.step = clamp(step, 0, this.lastStep);
    this.isPlaying = false;
    this.redraw();
  }

  togglePlay() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.step === this.lastStep) this.step = 0;
    this.#lastTime = performance.now();
    this.#stepsOwed = 1;
    this.redraw();
  }

  redraw() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      if (this.isPlaying) this.#advance();
      this.render();
    });
  }

  #advance() {
    const time = performance.now();
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    this.#stepsOwed += (Math.min(time - this.#lastTime, 250) / 1000) * this.stepsPerSecond;
    this.#lastTime = time;
    this.step = Math.min(this.step + Math.floor(this.#stepsOwed), this.lastStep);
    this.#stepsOwed %= 1;
    this.isPlaying = this.step < this.lastStep;
    if (this.isPlaying) this.redraw();
  }
}
