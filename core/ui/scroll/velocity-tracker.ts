import type { Engine } from '../../engine.ts';
import type { Point } from '../../math/geometry.ts';

/** Only this much of a drag's end counts, in seconds, so that a finger that stops before lifting does not flick. */
const WINDOW = 0.1;
/** The window never holds fewer frames than this, however slow they are. */
const MIN_FRAMES = 2.5;
/** In points a second. */
const MAX_SPEED = 8000;

interface Move extends Point {
  /** The engine's time at the start and the end of the frame that delivered it. */
  readonly from: number;
  readonly to: number;
}

/** Measures the speed of a finger as it lifts. */
export class VelocityTracker {
  private moves: Move[] = [];

  constructor(private readonly engine: Engine) {}

  record({ x, y }: Point): void {
    const { time, deltaTime } = this.engine;
    this.moves = [...this.recent(), { x, y, from: time - deltaTime, to: time }];
  }

  /** In points a second. It forgets the moves. */
  take(): Point {
    const moves = this.recent();
    this.moves = [];
    const seconds = moves.length > 0 ? this.engine.time - moves[0].from : 0;
    if (seconds <= 0) return { x: 0, y: 0 };
    const [x, y] = moves.reduce(([sumX, sumY], move) => [sumX + move.x, sumY + move.y], [0, 0]);
    const scale = Math.min(1 / seconds, MAX_SPEED / Math.hypot(x, y));
    return { x: x * scale, y: y * scale };
  }

  private recent(): Move[] {
    const since = this.engine.time - Math.max(WINDOW, MIN_FRAMES * this.engine.deltaTime);
    return this.moves.filter((move) => move.to > since);
  }
}
