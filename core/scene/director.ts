import type { Engine } from '../engine.ts';
import { swapRef } from '../ref.ts';
import type { Scene } from './layer.ts';
import type { Node } from './node.ts';

const LEFT_STACK = 'its scene was replaced or popped';

/** The stack of scenes. A change of scene takes effect just before the next draw. */
export class Director {
  runningScene: Scene | undefined = undefined;
  /** Whether the scene that is leaving has gone for good, rather than being covered by a pushed one. */
  cleansUpOutgoing = false;
  /** While paused, the scene is drawn and takes input, but tasks and actions rest. */
  paused = false;
  private readonly stack: Scene[] = [];
  private overlayNode: Node | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  get depth(): number {
    return this.stack.length;
  }

  /** A node that is drawn over every scene. */
  get overlay(): Node | undefined {
    return this.overlayNode;
  }
  set overlay(node: Node | undefined) {
    if (node === this.overlayNode) return;
    this.overlayNode?.takeOffStage(true);
    this.overlayNode = swapRef(this.overlayNode, node);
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

  /** Brings the top of the stack on stage, if it is not there yet. */
  showTopScene(): void {
    const [outgoing, incoming] = [this.runningScene, this.stack.at(-1)];
    if (!incoming || incoming === outgoing) return;
    // A handler of the outgoing scene may replace the incoming one.
    incoming.retain();
    this.cleansUpOutgoing = outgoing !== undefined && !this.stack.includes(outgoing);
    if (outgoing?.isTransition || !incoming.isTransition) outgoing?.takeOffStage(this.cleansUpOutgoing);
    this.runningScene = incoming;
    outgoing?.release(LEFT_STACK);
    if (!incoming.running) incoming.enter();
    incoming.finishEntering();
  }

  /** Takes every scene off stage and lets go of it. */
  clear(): void {
    this.overlay = undefined;
    this.runningScene?.takeOffStage(true);
    for (const scene of this.stack.splice(0).reverse()) this.discard(scene);
    this.runningScene = swapRef(this.runningScene, undefined);
  }

  private discard(scene: Scene): void {
    if (scene !== this.runningScene && !this.stack.includes(scene)) scene.takeOffStage(true);
    scene.release(LEFT_STACK);
  }
}
