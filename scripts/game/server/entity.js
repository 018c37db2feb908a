// @ts-check
import { Polyline } from 'moonstage/server';

/** @typedef {import('./content.js').Point} Point */

/** Anything that stands on a map. */
export class Entity {
  /** The sessions that have it in view. @type {Set<import('./session.js').Session>} */
  watchers = new Set();
  /** @type {{ line: Polyline, speed: number, walked: number } | undefined} */
  walk = undefined;

  /** @param {string} id @param {string} kind @param {string} look @param {Point} at */
  constructor(id, kind, look, { x, y }) {
    this.id = id;
    this.kind = kind;
    this.look = look;
    this.x = x;
    this.y = y;
  }

  /** @returns {Point} */
  get point() {
    return { x: this.x, y: this.y };
  }

  /** What a client is told as it comes into view. @returns {object} */
  describe() {
    const { id, kind, look, point, walk } = this;
    const path = walk && [point, ...walk.line.points.slice(walk.line.legAt(walk.walked))];
    return { id, kind, look, ...point, path, speed: walk?.speed };
  }

  /** @param {object} message */
  tell(message) {
    for (const watcher of this.watchers) watcher.send(message);
  }

  /** @param {Point[] | undefined} path @param {number} speed */
  setOut(path, speed) {
    if (!path) return;
    this.walk = { line: new Polyline(path), speed, walked: 0 };
    this.tell({ type: 'move', id: this.id, path, speed });
  }

  halt() {
    if (this.walk) this.setOut([this.point], this.walk.speed);
    this.walk = undefined;
  }

  /** @param {Point} point */
  jumpTo({ x, y }) {
    Object.assign(this, { x, y, walk: undefined });
    this.tell({ type: 'place', id: this.id, x, y });
  }

  /** @param {number} seconds */
  tick(seconds) {
    const { walk } = this;
    if (!walk) return;
    walk.walked += walk.speed * seconds;
    Object.assign(this, walk.line.pointAt(walk.walked));
    if (walk.walked >= walk.line.length) this.walk = undefined;
  }
}
