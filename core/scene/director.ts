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
  /** Whether the running scene is cleaned up when it leaves. As in Cocos, the last change of the stack decides. */
  cleansUpScene = false;
  private readonly stack: Scene[] = [];
  /** Whether the top of the stack is yet to be shown. It may be the running scene, which then leaves and enters again. */
  private changed = false;
  /** The scene that the running transition leads away from. */
  private origin: Scene | undefined = undefined;
  private _overlay: Node | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  /** The stack, from the bottom. */
  get scenes(): readonly Scene[] {
    return this.stack;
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
    this.noteChange(false);
  }

  /** Puts a scene in place of the top one. Until a scene is running, it pushes. */
  replace(scene: Scene): void {
    const replaced = this.stack.at(-1);
    if (!this.runningScene || !replaced) return this.push(scene);
    if (this.changed && scene === replaced) return;
    const wasWaiting = this.changed;
    this.stack[this.stack.length - 1] = scene.retain();
    this.noteChange(true);
    this.discard(replaced, wasWaiting);
  }

  /** Popping the last scene ends the game. As in Cocos, a scene that is not running gets no `cleanup`. */
  pop(): void {
    this.stack.pop()?.release(LEFT_STACK);
    if (this.stack.length === 0) this.engine.end();
    else this.noteChange(true);
  }

  /** Pops scenes until `depth` are left. */
  popTo(depth: number): void {
    if (depth <= 0) return this.engine.end();
    if (depth >= this.stack.length) return;
    this.noteChange(true);
    for (const scene of this.stack.splice(depth).reverse()) this.discard(scene, true);
  }

  /** Brings the top of the stack on stage, if it is not there yet. A transition that it interrupts is completed first. */
  showTopScene(): void {
    if (!this.changed && !this.runningScene?.transition?.finished) return;
    this.engine.dispatcher.announce('director_before_set_next_scene');
    this.completeTransition();
    const incoming = this.stack.at(-1);
    if (incoming && this.changed) this.show(incoming);
    this.engine.dispatcher.announce('director_after_set_next_scene');
  }

  /** Takes every scene off stage and releases it. */
  clear(): void {
    this.overlay = undefined;
    this.completeTransition();
    this.runningScene?.takeOffStage(true);
    for (const scene of this.stack.splice(0).reverse()) this.discard(scene, true);
    this.runningScene = swapRef(this.runningScene, undefined);
    this.changed = false;
  }

  private noteChange(cleansUp: boolean): void {
    this.changed = true;
    this.cleansUpScene = cleansUp;
  }

  private show(incoming: Scene): void {
    const { runningScene: outgoing } = this;
    const { transition } = incoming;
    this.changed = false;
    // A handler of the outgoing scene may replace the incoming one.
    incoming.retain();
    this.origin = transition && transition.destination !== outgoing ? outgoing?.retain() : undefined;
    if (!transition) outgoing?.takeOffStage(this.cleansUpScene);
    this.runningScene = incoming;
    outgoing?.release(LEFT_STACK);
    if (!incoming.running) incoming.enter();
    transition?.start(this.origin);
    this.origin?.startExiting();
    if (transition && !transition.destination.running) transition.destination.enter();
    incoming.finishEntering();
  }

  /** Puts the destination of the running transition, if any, in its place: in the stack, and then on stage. */
  private completeTransition(): void {
    const { runningScene: scene, origin, stack } = this;
    if (!scene?.transition) return;
    const destination = scene.transition.destination.retain();
    stack.forEach((each, i) => each === scene && (stack[i] = swapRef(scene, destination)));
    if (stack.at(-1) === destination) this.changed = false;
    this.origin = undefined;
    scene.takeOffStage(true);
    origin?.exit();
    destination.finishEntering();
    if (origin && !stack.includes(origin)) origin.cleanup();
    this.runningScene = destination;
    origin?.release(LEFT_STACK);
    scene.release(LEFT_STACK);
  }

  private discard(scene: Scene, cleanup: boolean): void {
    // One that is on stage is taken off when the top scene is next shown.
    if (cleanup && scene !== this.runningScene && !scene.running) scene.takeOffStage(true);
    scene.release(LEFT_STACK);
  }
}
