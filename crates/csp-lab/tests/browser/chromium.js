// Starts the Chromium that CHROMIUM names, or else the one on PATH.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const onPath = () => execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Waits until the page has drawn what it was asked to. */
export function settle(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
}
