// @ts-check
import { distance, newGrid } from './content.js';

/** @typedef {import('./entity.js').Entity} Entity */

/** A map is cut into screens of this size. A player is told of what is in their own and in the eight around it. */
const SCREEN = { width: 624, height: 480 };
const AROUND = [-1, 0, 1];

/** @param {import('./content.js').Point} point */
const screenOf = ({ x, y }, across = 0, up = 0) =>
  `${Math.floor(x / SCREEN.width) + across} ${Math.floor(y / SCREEN.height) + up}`;

/** @param {import('./content.js').Point} point */
const screensAround = (point) => AROUND.flatMap((across) => AROUND.map((up) => screenOf(point, across, up)));

/** In points: how far apart players are put, and how many rings of places around a point are tried. */
const [SPACING, RINGS] = [44, 3];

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

  /** A point, or else the nearest place around it, at which no player stands. @param {import('./content.js').Point} point */
  freeSpotNear(point) {
    const players = [...this.entities].filter(({ kind }) => kind === 'player');
    for (let ring = 0; ring <= RINGS; ring++) {
      const places = Math.max(1, 6 * ring);
      for (let place = 0; place < places; place++) {
        const angle = (2 * Math.PI * place) / places;
        const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(part * ring * SPACING));
        const spot = { x: point.x + x, y: point.y + y };
        const isFree = players.every((player) => distance(player, spot) >= SPACING - 1);
        if (isFree && (ring === 0 || this.grid.isClear(point, spot))) return spot;
      }
    }
    return point;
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
