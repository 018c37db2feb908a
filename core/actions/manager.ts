import type { Engine } from '../engine.ts';
import { type Node, Pause } from '../scene/node.ts';
import { ACTION_PRIORITY } from '../time/scheduler.ts';
import type { Action } from './action.ts';
import { type Run, Track } from './track.ts';

/**
 * An action that a callback starts takes its first step in the same frame, so that a chain loses no time. A chain of
 * more links than this goes on in the next frame, so that an endless one cannot stall the game.
 */
const LONGEST_CHAIN = 32;

/** Steps every running action, before a frame's updates. It owns the actions, and a node only while stepping it. */
export class ActionManager {
  private readonly tracks = new Map<Node, Track>();
  private stepping: Run | undefined = undefined;

  constructor(private readonly engine: Engine) {
    engine.scheduler.schedule((seconds) => this.update(seconds), { priority: ACTION_PRIORITY });
  }

  /** Of all nodes. */
  get count(): number {
    let count = 0;
    for (const track of this.tracks.values()) count += track.runs.length;
    return count;
  }

  /**
   * Starts an action, which rests while the node is paused or off stage. One that this node is running starts over.
   * @returns The action, or a clone of it if another node is running it.
   */
  run(node: Node, action: Action): Action {
    const other = action.originalTarget;
    if (other && other !== node && this.runOf(action)) {
      return this.run(node, Object.assign(action.clone(), { tag: action.tag, flags: action.flags }));
    }
    action.retain();
    try {
      this.stop(action);
      action.start(node);
    } catch (error) {
      action.release('it could not be started');
      throw error;
    }
    const links = this.stepping ? this.stepping.links + 1 : 0;
    this.trackOf(node).append({ action, pace: action.pace, links, removed: false, next: undefined });
    if (node.dead) this.stopAll(node);
    return action;
  }

  /** A copy, in the order of starting. */
  actionsOf(node: Node): Action[] {
    return this.tracks.get(node)?.runs.map((run) => run.action) ?? [];
  }

  /** Leaves the node as it is now. Stopped from one of its own callbacks, an action still completes that step. */
  stop(action: Action): void {
    const run = this.runOf(action);
    if (run) this.remove(this.trackOf(action.originalTarget as Node), run);
  }

  /** Stops those of a node's actions that match, or all of them. */
  stopAll(node: Node, matches?: (action: Action) => boolean): void {
    const track = this.tracks.get(node);
    if (track) for (const run of track.runs) if (matches?.(run.action) ?? true) this.remove(track, run);
  }

  clear(): void {
    for (const node of this.tracks.keys()) this.stopAll(node);
  }

  /** Pauses a node's actions until it is resumed or has none left, and returns whether any were under way. */
  pause(node: Node): boolean {
    const track = this.tracks.get(node);
    if (!track || node.isPaused(Pause.Actions)) return false;
    node.pause(Pause.Actions);
    return (track.held = true);
  }

  /** Returns the nodes that this paused. */
  pauseAll(): Node[] {
    return [...this.tracks.keys()].filter((node) => this.pause(node));
  }

  resume(node: Node): void {
    const track = this.tracks.get(node);
    if (track) track.held = false;
    if (track || node.running) node.resume(Pause.Actions);
  }

  dispose(): void {
    this.clear();
  }

  /** An extra step, which an action's own callback may not ask for. */
  stepNow(seconds: number): void {
    if (this.stepping) throw new Error("cannot step the actions from an action's callback");
    this.update(seconds);
  }

  private update(seconds: number): void {
    for (const track of this.tracks.values()) {
      const { node } = track;
      if (node.isPaused(Pause.Actions)) continue;
      track.busy = true;
      for (let run = track.advance(); run; run = track.advance()) this.step(track, run, seconds);
      track.busy = false;
      if (!track.first) node.detach(track);
      if (!track.owning) continue;
      track.owning = false;
      node.release('it was removed from its parent');
    }
  }

  private step(track: Track, run: Run, seconds: number): void {
    if (run.links <= LONGEST_CHAIN) {
      const { action } = run;
      this.stepping = run;
      try {
        if (!run.pace?.coast(seconds)) this.advance(track, run, seconds);
      } catch (error) {
        this.remove(track, run);
        this.engine.report(error);
      }
      this.stepping = undefined;
      if (run.removed) action.release(action.done ? 'it finished; call retain() to use it again' : 'it was stopped');
    }
    run.links = 0;
  }

  private advance(track: Track, run: Run, seconds: number): void {
    const { action } = run;
    action.step(seconds);
    if (!action.done || run.removed) return;
    action.stop();
    this.remove(track, run);
  }

  private runOf(action: Action): Run | undefined {
    return action.originalTarget && this.tracks.get(action.originalTarget)?.runs.find((run) => run.action === action);
  }

  private trackOf(node: Node): Track {
    let track = this.tracks.get(node);
    if (!track) {
      this.tracks.set(node, (track = new Track(node, this)));
      node.attach(track);
    }
    return track;
  }

  private remove(track: Track, run: Run): void {
    if (run.removed) return;
    run.removed = true;
    const { node } = track;
    track.unlink(run);
    if (!track.first) {
      this.tracks.delete(node);
      if (!track.busy) node.detach(track);
      if (track.held && node.running) node.resume(Pause.Actions);
    }
    run.action.interrupt();
    // One that is being stepped is released when its step is over.
    if (run !== this.stepping) run.action.release('it was stopped');
  }
}
