// The room that a picture has.

import { element } from "./dom.js";

export const stage = element("stage");
export const dark = matchMedia("(prefers-color-scheme: dark)");

export const middle = () => ({ x: stage.clientWidth / 2, y: stage.clientHeight / 2 });

export const screen = () => ({
  width: Math.max(stage.clientWidth, 1),
  height: Math.max(stage.clientHeight, 1),
  // Browsers give 110% as 1.100000023841858.
  ratio: Number(devicePixelRatio.toFixed(4)),
  dark: dark.matches,
});
