// Moves of a picture. What they mean for the figure is the program's business.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{scale: number, x: number, y: number}} Transform Takes a point to `scale` times it, plus `x` and `y`. */

/** @type {Transform} */
export const NONE = { scale: 1, x: 0, y: 0 };

/** @type {(transform: Transform, point: Point) => Point} */
export const apply = ({ scale, x, y }, point) => ({ x: scale * point.x + x, y: scale * point.y + y });

/** @type {(...transforms: Transform[]) => Transform} One after another. */
export const chain = (...all) => all.reduce((first, second) => ({ scale: first.scale * second.scale, ...apply(second, first) }));

/** @type {(transform: Transform) => Transform} */
export const inverse = ({ scale, x, y }) => ({ scale: 1 / scale, x: -x / scale, y: -y / scale });

/** @type {(scale: number, about: Point) => Transform} */
export const zoom = (scale, about) => ({ scale, x: about.x * (1 - scale), y: about.y * (1 - scale) });

/** @type {(place: Transform, move: Transform) => Transform} A move on the stage, in the pixels of a picture so placed. */
export const within = (place, move) => ({ ...chain(place, move, inverse(place)), scale: move.scale });
