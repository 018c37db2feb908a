import type { Engine } from '../../engine.ts';
import type { Point } from '../../math/geometry.ts';
import { plus, times, ZERO } from './scrolling.ts';

const MAX_MOVES = 5;

/** Measures the speed of a finger from its last few moves. */
export class VelocityTracker {
  /** Moves that took this many seconds or more are no flick. */
  maxSeconds = 0.5;
  private moves: { readonly by: Point; readonly milliseconds: number }[] = [];
  private lastTime = 0;

  constructor(private readonly engine: Engine) {}

  /** In points a second. */
  get velocity(): Point {
    const seconds = this.moves.reduce((sum, move) => sum + move.milliseconds, 0) / 1000;
    if (seconds <= 0 || seconds >= this.maxSeconds) return ZERO;
    return times(
      this.moves.reduce((sum, move) => plus(sum, move.by), ZERO),
      1 / seconds,
    );
  }

  reset(): void {
    this.record(ZERO);
    this.moves = [];
  }

  record(by: Point): void {
    // Cocos's clock counts whole milliseconds.
    const now = Math.floor(this.engine.time * 1000 + 1e-3);
    this.moves = [...this.moves.slice(1 - MAX_MOVES), { by, milliseconds: now - this.lastTime }];
    this.lastTime = now;
  }
}
