import type { Engine } from '../../core/engine.ts';
import { KEY_CODES } from '../../core/events/key-codes.ts';
import { lerp, type Point, rectContains } from '../../core/math/geometry.ts';
import { Random } from '../../core/math/random.ts';
import type { Node } from '../../core/scene/node.ts';

const MONKEY_POINTER = -3;
const KEY_NAMES = 'LEFT_ARROW RIGHT_ARROW UP_ARROW DOWN_ARROW W A S D SPACE ENTER ESCAPE 1 2 3';
const KEYS = KEY_NAMES.split(' ').map((name) => KEY_CODES[`KEY_${name}`]);

/** Taps, drags and presses keys at random, mostly on nodes that have listeners. The same seed gives the same input. */
export class Monkey {
  private readonly random: Random;
  private readonly moves = this.play();

  constructor(
    private readonly engine: Engine,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  /** Queues the input of one frame. */
  act(): void {
    this.moves.next();
  }

  private *play(): Generator<void> {
    for (;;) {
      for (let rest = this.random.between(1, 8); rest > 0; rest--) yield;
      const roll = this.random.next();
      if (roll < 0.25 && this.listeners('keyboard').length > 0) yield* this.press();
      else yield* this.stroke(roll > 0.65 ? Math.ceil(this.random.between(2, 14)) : 0);
    }
  }

  private *press(): Generator<void> {
    const key = this.random.pick(KEYS) ?? 0;
    this.engine.input.key(key, true);
    yield;
    this.engine.input.key(key, false);
  }

  /** With no moves it is a tap. A game that listens to the mouse gets some of its strokes from the mouse. */
  private *stroke(moves: number): Generator<void> {
    const { input } = this.engine;
    const from = this.target();
    const to = moves > 0 ? this.target() : from;
    const byMouse = this.listeners('mouse').length > 0 && this.random.next() < 0.5;
    if (byMouse) input.mouse('down', from, 0);
    else input.touch('began', MONKEY_POINTER, from);
    for (let move = 1; move <= moves; move++) {
      yield;
      const point = { x: lerp(from.x, to.x, move / moves), y: lerp(from.y, to.y, move / moves) };
      if (byMouse) input.mouse('move', point);
      else input.touch('moved', MONKEY_POINTER, point);
    }
    yield;
    if (byMouse) input.mouse('up', to, 0);
    else input.touch('ended', MONKEY_POINTER, to);
  }

  private listeners(...channels: string[]): (Node | undefined)[] {
    const listeners = channels.flatMap((channel) => this.engine.dispatcher.listeners(channel));
    return listeners.filter((listener) => listener.active).map((listener) => listener.node);
  }

  /** Mostly a point on a node that listens, or on something inside one, as a menu's item is. */
  private target(): Point {
    const { random } = this;
    const screen = this.engine.view.visibleRect;
    const listening = this.listeners('touch', 'touches', 'mouse').filter((node) => node?.shown);
    const chosen = random.next() < 0.85 ? random.pick(listening) : undefined;
    const node = chosen && random.pick(sizedWithin(chosen));
    const point = node?.toWorld({
      x: random.between(0.1, 0.9) * node.width,
      y: random.between(0.1, 0.9) * node.height,
    });
    if (point && rectContains(screen, point)) return point;
    return { x: screen.x + random.next() * screen.width, y: screen.y + random.next() * screen.height };
  }
}

function sizedWithin(node: Node): Node[] {
  if (!node.visible) return [];
  const inner = node.drawList.flatMap(sizedWithin);
  return node.width > 0 && node.height > 0 ? [node, ...inner] : inner;
}
