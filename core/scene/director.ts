import type { Engine } from '../engine.ts';
import { swapRef } from '../ref.ts';
import type { Scene } from './layer.ts';
import type { Node } from './node.ts';

const LEFT_STACK = 'its scene was replaced or popped';

/** The stack of scenes. A change of scene takes effect just before the next draw. */
export class Director {
  runningScene: Scene | undefined = undefined;
  /** While paused, the scene is drawn and takes input, but tasks and actions do not run. */
  paused = false;
  private readonly stack: Scene[] = [];
  /** The scene that the running transition leads away from. */
  private origin: Scene | undefined = undefined;
  private _overlay: Node | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  /** The stack, from the bottom. */
  get scenes(): readonly Scene[] {
    return this.stack;
  }

  get depth(): number {
    return this.stack.length;
  }

  /** A node that is drawn over every scene. */
  get overlay(): Node | undefined {
    return this._overlay;
  }
  set overlay(node: Node | undefined) {
    if (node === this._overlay) return;
    this._overlay?.takeOffStage(true);
    this._overlay = swapRef(this._overlay, node);
    node?.enter();
    node?.finishEntering();
  }

  push(scene: Scene): void {
    this.stack.push(scene.retain());
  }

  /** Puts a scene in place of the top one, or starts the stack with it. */
  replace(scene: Scene): void {
    const replaced = this.stack.pop();
    this.push(scene);
    if (replaced) this.discard(replaced);
  }

  /** Pops scenes until `depth` are left. Popping the last one ends the game. */
  popTo(depth: number): void {
    for (const scene of this.stack.splice(Math.max(0, depth)).reverse()) this.discard(scene);
    if (this.stack.length === 0) this.engine.end();
  }

  /** Brings the top of the stack on stage, if it is not there yet. A transition that it interrupts is completed first. */
  showTopScene(): void {
    const shown = this.runningScene;
    if (shown?.transition && (shown.transition.finished || shown !== this.stack.at(-1))) this.completeTransition();
    const [outgoing, incoming] = [this.runningScene, this.stack.at(-1)];
    if (!incoming) return;
    if (incoming !== outgoing) {
      // A handler of the outgoing scene may replace the incoming one.
      incoming.retain();
      const { transition } = incoming;
      this.origin = transition && transition.destination !== outgoing ? outgoing?.retain() : undefined;
      if (!transition) outgoing?.takeOffStage(!this.stack.includes(outgoing));
      this.runningScene = incoming;
      outgoing?.release(LEFT_STACK);
      transition?.start(this.origin);
      if (!incoming.running) incoming.enter();
      this.origin?.startExiting();
      if (transition && !transition.destination.running) transition.destination.enter();
    }
    if (incoming !== shown) incoming.finishEntering();
  }

  /** Takes every scene off stage and releases it. */
  clear(): void {
    this.overlay = undefined;
    this.completeTransition();
    this.runningScene?.takeOffStage(true);
    for (const scene of this.stack.splice(0).reverse()) this.discard(scene);
    this.runningScene = swapRef(this.runningScene, undefined);
  }

  /** Puts the destination of the running transition, if any, in its place: on stage, and in the stack. */
  private completeTransition(): void {
    const { runningScene: scene, origin, stack } = this;
    if (!scene?.transition) return;
    const { destination } = scene.transition;
    stack.forEach((each, i) => each === scene && (stack[i] = swapRef(scene, destination)));
    this.runningScene = destination.retain();
    this.origin = undefined;
    scene.takeOffStage(true);
    origin?.exit();
    if (origin && !stack.includes(origin)) origin.cleanup();
    origin?.release(LEFT_STACK);
    scene.release(LEFT_STACK);
  }

  private discard(scene: Scene): void {
    // One that is on stage is taken off when the top scene is next shown.
    if (scene !== this.runningScene && !scene.running && !this.stack.includes(scene)) scene.takeOffStage(true);
    scene.release(LEFT_STACK);
  }
}
