// @ts-check
import { newGrid } from './content.js';

/** @typedef {import('./entity.js').Entity} Entity */

/** A map is cut into screens of this size. A player is told of what is in their own and in the eight around it. */
const SCREEN = { width: 624, height: 480 };
const AROUND = [-1, 0, 1];

/** @param {import('./content.js').Point} point */
const screenOf = ({ x, y }, across = 0, up = 0) =>
  `${Math.floor(x / SCREEN.width) + across} ${Math.floor(y / SCREEN.height) + up}`;

/** @param {import('./content.js').Point} point */
const screensAround = (point) => AROUND.flatMap((across) => AROUND.map((up) => screenOf(point, across, up)));

/** One map, and all that is on it. */
export class Zone {
  /** @type {Set<Entity>} */
  entities = new Set();
  /** As of the last `sort`. @type {Map<string, Entity[]>} */
  #screens = new Map();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.grid = newGrid(id);
  }

  /** Files each entity under its screen. */
  sort() {
    this.#screens.clear();
    for (const entity of this.entities) {
      const screen = screenOf(entity);
      if (!this.#screens.get(screen)?.push(entity)) this.#screens.set(screen, [entity]);
    }
  }

  /** @param {Entity} viewer @param {Entity[]} extras What is on the map for this viewer alone. */
  seenBy(viewer, extras) {
    const screens = screensAround(viewer);
    const shared = screens.flatMap((screen) => this.#screens.get(screen) ?? []).filter((each) => each !== viewer);
    return [...shared, ...extras.filter((each) => screens.includes(screenOf(each)))];
  }
}
