import { actionManagerOf } from '../actions/action-manager.ts';
import type { FiniteTimeAction } from '../actions/action.ts';
import { CallFunc } from '../actions/call-func.ts';
import { DelayTime } from '../actions/delay-time.ts';
import { Sequence } from '../actions/sequence.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { SimpleAudio } from '../audio/simple-audio.ts';
import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import { CollectedRef, Ref, swapRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { LayerScrollView } from '../ui/scroll/layer-scroll-view.ts';
import { animatedProperty, type ValueContext } from './animated-properties.ts';
import type { TimelineData, Tracks } from './ccb-file.ts';
import type { FrameName, Value } from './ccb-values.ts';
import { Connections } from './connections.ts';
import { changeTo, cueAction, trackAction } from './track-actions.ts';

/** What holds for every document: a service of the engine. */
export class CcbSettings {
  /** Multiplies the values that the editor marks as scaled by the resolution. */
  resolutionScale = 1;
}

/** A timeline as scripts hold it. */
export class CcbSequence extends CollectedRef {
  constructor(readonly data: TimelineData) {
    super();
  }
}

export interface NodeAnimation {
  readonly tracks: ReadonlyMap<number, Tracks>;
  /** What each animated property goes back to in a timeline that has no keyframes for it. */
  readonly baseValues: Map<string, Value>;
}

/** Plays the timelines of one document, as actions of its nodes. The root node owns it. */
export class AnimationManager extends Ref {
  /** The file that it came from, for errors. */
  fileName = '';
  controllerName = '';
  root: Node | undefined = undefined;
  rootContainerSize: Size;
  sequences: readonly CcbSequence[] = [];
  autoplayId = -1;
  running: TimelineData | undefined = undefined;
  lastCompletedName = '';
  /** The names of the callbacks that its timelines have for scripts. */
  keyframeCallbacks: readonly string[] = [];
  readonly connections = new Connections((node) => node === this.root);
  readonly animations = new Map<Node, NodeAnimation>();
  private readonly callbacks = new Map<string, CallFunc>();
  private readonly frames = new Map<FrameName, SpriteFrame>();

  constructor(readonly engine: Engine) {
    super();
    this.rootContainerSize = engine.view.designSize;
  }

  timelineNamed(name: string): TimelineData | undefined {
    return this.sequences.find(({ data }) => data.name === name)?.data;
  }

  timelineWithId(id: number): TimelineData | undefined {
    return this.sequences.find(({ data }) => data.id === id)?.data;
  }

  /** What relative values are relative to, in a child of this node or else in the root. */
  containerSize(parent: Node | undefined): Size {
    return parent instanceof LayerScrollView ? parent.content.size : (parent?.size ?? this.rootContainerSize);
  }

  /** Timelines that start from now on run a clone of it at the keyframes of that name. */
  setCallback(name: string, action: CallFunc): void {
    this.callbacks.set(name, swapRef(this.callbacks.get(name), action));
  }

  /** Keeps the frame that a keyframe or a base value names. */
  keepFrame(name: FrameName, frame: SpriteFrame): void {
    this.frames.set(name, swapRef(this.frames.get(name), frame));
  }

  setBaseFrame(node: Node, property: string, frame: SpriteFrame): void {
    const name = { sheet: '', name: '' };
    this.keepFrame(name, frame);
    this.animations.get(node)?.baseValues.set(property, { kind: 'frame', value: name });
  }

  moveAnimation(from: Node, to: Node): void {
    const animation = this.animations.get(from);
    this.animations.delete(from);
    if (animation) this.animations.set(to, animation);
  }

  /** Plays a timeline by its name or its id. */
  playOne(key: string | number, tweenSeconds: number): void {
    const timeline = typeof key === 'string' ? this.timelineNamed(key) : this.timelineWithId(key);
    if (timeline) return this.play(timeline, tweenSeconds);
    const names = this.sequences.map(({ data }) => `"${data.name}"`).join(', ');
    throw new Error(`"${this.fileName}" has no timeline ${JSON.stringify(key)}; it has ${names || 'none'}`);
  }

  /**
   * As in Cocos, it first stops every action of the root and of the animated nodes.
   * @param tweenSeconds How long the nodes take to reach their first keyframes, before the timeline starts.
   */
  play(timeline: TimelineData | undefined, tweenSeconds = 0): void {
    const { root } = this;
    if (!timeline || !root || root.dead) return;
    const actions = actionManagerOf(root);
    actions.stopAll(root);
    for (const [node, animation] of this.animations) {
      if (node.dead) this.animations.delete(node);
      else this.animate(node, animation, timeline.id, tweenSeconds);
    }
    const playSound = (file: string): FiniteTimeAction =>
      new CallFunc(() => this.engine.service(SimpleAudio).playEffect(file, {}));
    const channels = [
      new Sequence([new DelayTime(timeline.duration + tweenSeconds), new CallFunc(() => this.complete(timeline))]),
      cueAction(timeline.callbacks, (name) => this.callbacks.get(name)?.clone()),
      cueAction(timeline.sounds, playSound),
    ];
    for (const channel of channels) if (channel) actions.run(root, channel);
    this.running = timeline;
  }

  protected override dispose(): void {
    for (const owned of [...this.callbacks.values(), ...this.frames.values()]) owned.release();
    this.callbacks.clear();
    this.connections.dispose();
  }

  private animate(node: Node, { tracks, baseValues }: NodeAnimation, id: number, tweenSeconds: number): void {
    const actions = actionManagerOf(node);
    const context: ValueContext = {
      container: this.containerSize(node.parent),
      resolutionScale: this.engine.service(CcbSettings).resolutionScale,
      frame: (name) => this.frames.get(name),
    };
    const own = tracks.get(id);
    actions.stopAll(node);
    for (const name of new Set([...(own?.keys() ?? []), ...baseValues.keys()])) {
      const [property, keyframes = []] = [animatedProperty(name), own?.get(name)];
      const first = keyframes.at(0)?.value ?? baseValues.get(name);
      if (!property || !first) continue;
      if (tweenSeconds > 0) actions.run(node, changeTo(property, tweenSeconds, first, context));
      else property.set(node, first, context);
      if (keyframes.length > 1) actions.run(node, trackAction(property, keyframes, tweenSeconds, context));
    }
  }

  private complete({ name, nextId }: TimelineData): void {
    this.running = undefined;
    this.lastCompletedName = name;
    this.play(this.timelineWithId(nextId));
  }
}
