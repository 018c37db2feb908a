import mitt from 'mitt';
import type { ActionManager } from './actions/action-manager.ts';
import type { Files } from './assets/files.ts';
import { SpriteFrame } from './assets/sprite-frame.ts';
import { EventDispatcher } from './events/dispatcher.ts';
import { EventCustom } from './events/events.ts';
import { Input } from './events/input.ts';
import type { Size } from './math/geometry.ts';
import { Random } from './math/random.ts';
import type { Platform } from './platform/platform.ts';
import { AutoreleasePool } from './ref.ts';
import { Director } from './scene/director.ts';
import { View } from './render/view.ts';
import { AsyncQueue } from './time/async-queue.ts';
import { FrameLoop } from './platform/frame-loop.ts';
import { SceneRenderer } from './scene/scene-renderer.ts';
import { Scheduler } from './time/scheduler.ts';

export type EngineEvents = {
  /** Something thrown by a callback. The frame goes on. */
  error: unknown;
  /** A fault that the game can live with, such as a missing image. */
  warning: string;
  /** A frame is complete; the value is its length in seconds. */
  frame: number;
  /** A reload or an update has changed files, whose full paths these are. Images and atlases already show the change. */
  assetsChanged: ReadonlySet<string>;
  /** The game has ended itself. */
  end: undefined;
  /** The game has asked to start over, and the stage has been cleared for that. */
  restart: undefined;
};

/** Counts that nodes keep up to date. */
export interface SceneStats {
  nodes: number;
  // The nodes whose global Z is below zero, and above it.
  negativeGlobalZ: number;
  positiveGlobalZ: number;
  lastOrderOfArrival: number;
}

/** What a node runs on. A game may make others, for one node or for all later nodes. */
export interface Managers {
  readonly scheduler: Scheduler;
  readonly dispatcher: EventDispatcher;
  /** Without one, it is the engine's `ActionManager` service. */
  readonly actionManager?: ActionManager;
}

/** A part of the engine that is made on first use, once for each engine: a cache, the actions, the audio. */
export type Service<T> = new (engine: Engine) => T;

/** One running game. Engines share nothing. */
export class Engine {
  readonly events = mitt<EngineEvents>();
  readonly report = (error: unknown): void => this.events.emit('error', error);

  readonly sceneStats: SceneStats = { nodes: 0, negativeGlobalZ: 0, positiveGlobalZ: 0, lastOrderOfArrival: 0 };
  readonly pool = new AutoreleasePool();
  readonly background = new AsyncQueue(this.report);
  managers: Managers = {
    scheduler: new Scheduler(this.report).retain(),
    dispatcher: new EventDispatcher(this.report).retain(),
  };
  readonly input = new Input((event) => this.dispatcher.dispatch(event));
  readonly director = new Director(this);
  readonly view: View;
  readonly renderer: SceneRenderer;
  /** What a sprite without an image shows: the renderer's white pixel. */
  readonly whiteFrame: SpriteFrame;
  readonly loop: FrameLoop;
  readonly random: Random;

  /** Frames completed. */
  frames = 0;
  /** The seconds of the current frame, and of all frames so far. */
  deltaTime = 0;
  time = 0;
  /** Whether the next frame takes no time, as after a long load. */
  skipsNextDelta = false;
  /** While this is off, a frame delivers input and finished loads, and neither updates nor draws. */
  animating = true;
  showsStats = false;
  ended = false;

  private readonly services = new Map<Service<object>, object>();
  private stepping = false;
  private ending = false;
  private restarting = false;
  private disposed = false;

  constructor(
    readonly platform: Platform,
    readonly files: Files,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.view = new View(platform.frameSize);
    this.renderer = new SceneRenderer(platform.connect(this), this.view, this.sceneStats, (message) =>
      this.warn(message),
    );
    this.whiteFrame = new SpriteFrame(this.renderer.white.texture).retain();
    this.events.on('assetsChanged', () => this.renderer.invalidate());
    this.loop = new FrameLoop(platform, (seconds) => this.step(seconds));
  }

  get scheduler(): Scheduler {
    return this.managers.scheduler;
  }

  get dispatcher(): EventDispatcher {
    return this.managers.dispatcher;
  }

  /** A service with a `dispose` method has it called when the engine is disposed. */
  service<T extends object>(type: Service<T>): T {
    let service = this.services.get(type);
    if (!service) this.services.set(type, (service = new type(this)));
    return service as T;
  }

  warn(message: string): void {
    this.events.emit('warning', message);
  }

  /** Refits the design size, and tells the game with the custom event `glview_window_resized`. */
  resize(frameSize: Size, pixelRatio: number): void {
    this.view.resize(frameSize, pixelRatio);
    this.dispatcher.deliver(new EventCustom('glview_window_resized'));
  }

  /** One whole frame. It does nothing once the game has ended. */
  step(seconds: number): void {
    if (!(seconds >= 0 && Number.isFinite(seconds))) throw new RangeError(`a step takes seconds, not ${seconds}`);
    if (this.stepping) throw new Error('a frame cannot be stepped from inside a frame');
    if (this.ended) return;
    this.stepping = true;
    this.deltaTime = this.skipsNextDelta ? 0 : seconds;
    this.skipsNextDelta &&= !this.animating;
    this.time += seconds;
    for (const phase of this.phases) this.guard(phase);
    this.frames++;
    this.stepping = false;
    this.events.emit('frame', seconds);
    if (this.disposed) this.tearDown();
    else if (this.ending) this.finish();
    else if (this.restarting) this.startOver();
  }

  /** Draws the stage as it is, without moving time on. */
  draw(): void {
    this.renderer.drawFrame(this.director.runningScene, this.director.overlay);
  }

  /** Ends the game when the frame is complete. */
  end(): void {
    this.ending = true;
  }

  /** Clears the stage and sends `restart`, when the frame is complete. */
  restart(): void {
    this.restarting = true;
  }

  /** From inside a frame, it takes effect when the frame is complete. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    if (!this.stepping) this.tearDown();
  }

  private readonly phases: readonly (() => void)[] = [
    () => this.platform.poll(),
    () => this.input.deliver(),
    () => this.background.deliver(),
    () => this.animating && !this.director.paused && this.update(),
    () => this.animating && this.prepareScene(),
    () => this.animating && !this.director.paused && this.director.runningScene?.simulation?.advance(this.deltaTime),
    () => this.animating && this.drawAndAnnounce(),
    () => this.pool.drain(),
  ];

  private update(): void {
    this.dispatcher.announce('director_before_update');
    this.scheduler.update(this.deltaTime);
    this.dispatcher.announce('director_after_update');
  }

  private prepareScene(): void {
    this.dispatcher.announce('director_before_draw');
    this.director.showTopScene();
  }

  private drawAndAnnounce(): void {
    this.draw();
    if (this.director.runningScene) this.dispatcher.announce('director_after_visit');
    this.dispatcher.announce('director_after_draw');
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(error);
    }
  }

  private finish(): void {
    this.clearStage();
    this.events.emit('end');
  }

  private clearStage(): void {
    this.ended = true;
    this.loop.stop();
    this.reset();
  }

  private startOver(): void {
    this.reset();
    this.restarting = this.director.paused = false;
    this.animating = this.dispatcher.enabled = true;
    this.events.emit('restart');
  }

  private reset(): void {
    this.guard(() => this.director.clear());
    this.dispatcher.announce('director_reset');
    this.scheduler.cancelAll();
    for (const listener of this.dispatcher.listeners()) listener.remove?.();
    this.guard(() => this.pool.drain());
  }

  private tearDown(): void {
    this.clearStage();
    for (const service of this.services.values()) this.guard(() => (service as { dispose?(): void }).dispose?.());
    this.services.clear();
    this.renderer.backend.dispose();
    this.platform.dispose();
  }
}
