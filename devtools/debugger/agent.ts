import type { Binder } from '../../bindings/tolua/binder.ts';
import { messageOf } from '../../core/errors.ts';
import { ModuleRegistry } from '../../host/reload/registry.ts';
import { debugCompiled } from '../../vm/compiled/debug/target.ts';
import type { DebugFrame, DebugListener, DebugStack, DebugTarget, RaisedError } from '../../vm/debug.ts';
import { Breakpoints } from './breakpoints.ts';
import { FrameEvaluator } from './frame-evaluator.ts';
import { Inspector } from './inspector.ts';
import type { Channel, Command, DebugSettings, Notice, OutputCategory } from './protocol.ts';
import { isEngineSource } from './sources.ts';
import { describeRaised, watchSandboxes } from './targets.ts';
import { Variables } from './variables.ts';

/** How often a running game asks for commands. */
const POLL_MS = 100;
/** The clock is read once in this many lines, so that even an endless loop can be paused. */
const LINES_PER_CHECK = 5000;

const DETACHED: DebugSettings = { files: [], stopsAt: { uncaught: false, caught: false }, stepsIntoEngine: false };

interface Step {
  readonly reason: 'step' | 'pause';
  /** The calls in which it ends. Once all have returned, or if there are none, it ends on the next line anywhere. */
  readonly frames: ReadonlySet<DebugFrame>;
  readonly outermost: DebugFrame | undefined;
}

type Stop = (Notice & { kind: 'stopped' })['body'];

const stepWithin = (frames: readonly DebugFrame[]): Step => ({
  reason: 'step',
  frames: new Set(frames),
  outermost: frames.at(-1),
});

/** The debugger's half in one game. It decides when the game stops, and obeys the adapter meanwhile. */
export class DebugAgent implements DebugListener {
  private readonly id = Math.random().toString(36).slice(2);
  private readonly game: DebugTarget;
  private readonly evaluator: FrameEvaluator;
  private readonly inspector: Inspector;
  private readonly breakpoints: Breakpoints;
  private readonly modules: ModuleRegistry;
  private readonly timer: ReturnType<typeof setInterval>;
  private settings = DETACHED;
  private notices: Notice[] = [{ kind: 'started' }];
  private isAttached = true;
  /** While the game is stopped, the frames of the thread that it stopped in. */
  private stoppedIn: readonly DebugFrame[] | undefined = undefined;
  private step: Step | undefined = undefined;
  private linesToCheck = LINES_PER_CHECK;
  private lastPoll = 0;
  /** Whether no line has run since an error, which is then the same one again. */
  private isUnwinding = false;

  /** Make it before the game has loaded a script. */
  constructor(
    private readonly lua: Binder,
    private readonly channel: Channel,
  ) {
    const game = debugCompiled(lua.vm, this);
    if (!game) throw new Error('the debugger needs the compiled runtime');
    this.game = game;
    this.modules = lua.engine.service(ModuleRegistry);
    this.evaluator = new FrameEvaluator(lua);
    this.inspector = new Inspector(game, this.evaluator, new Variables(lua, this.evaluator));
    const isProjectFile = (path: string): boolean => lua.engine.files.project.has(path);
    this.breakpoints = new Breakpoints(isProjectFile, this.evaluator, this.output);
    watchSandboxes(lua, this);
    this.timer = setInterval(() => this.pollBetweenFrames(), POLL_MS);
    this.poll();
  }

  /** Shows a line in the debug console, by the next report. */
  readonly output = (category: OutputCategory, text: string): void => {
    if (this.isAttached) this.notices.push({ kind: 'output', category, text: `${text}\n` });
  };

  close(): void {
    this.notices.push({ kind: 'closed' });
    this.poll();
    this.obey({ kind: 'detach' });
  }

  line(frame: DebugFrame): void {
    if (--this.linesToCheck <= 0) {
      this.evaluator.checkTime();
      this.linesToCheck = LINES_PER_CHECK;
      if (this.isGameRunning && performance.now() - this.lastPoll > POLL_MS) this.poll();
    }
    if (!this.isGameRunning) return;
    this.isUnwinding = false;
    const hit = this.breakpoints.hitBy(frame);
    const { step } = this;
    if (hit.length > 0) this.stop(frame.target, { reason: 'breakpoint', hitBreakpointIds: [...hit] });
    else if (step && this.ends(step, frame)) this.stop(frame.target, { reason: step.reason });
  }

  error(error: RaisedError): void {
    // `os.exit` ends a game with an error.
    if (!this.isGameRunning || this.isUnwinding || this.lua.engine.ended) return;
    if (!this.settings.stopsAt[error.isCaught ? 'caught' : 'uncaught']) return;
    const text = describeRaised(this.lua, error);
    this.stop(error.target, { reason: 'exception', text }, error.stack());
    this.isUnwinding = true;
  }

  /** Not the debugger's own Lua, nor a reload's dry run, which has a time limit and whose changes are undone. */
  private get isGameRunning(): boolean {
    return !this.evaluator.isRunning && !this.modules.dryRun;
  }

  private ends({ frames, outermost }: Step, frame: DebugFrame): boolean {
    if (!this.settings.stepsIntoEngine && isEngineSource(frame.source)) return false;
    return frames.has(frame) || !outermost?.isLive;
  }

  private stop(target: DebugTarget, body: Stop, own: DebugStack = target.stack()): void {
    // A dialog is called by the game.
    const stack = target === this.game ? own : [...own, ...this.game.stack()];
    this.step = undefined;
    this.stoppedIn = stack[0];
    this.inspector.show(stack.flat(), body.text);
    this.notices.push({ kind: 'stopped', body });
    while (this.stoppedIn) this.poll();
    this.inspector.show([]);
  }

  private pollBetweenFrames(): void {
    // No line of the game's has run since the last poll, so it is paused where it is.
    if (this.step?.reason === 'pause') this.stop(this.game, { reason: 'pause' });
    else this.poll();
  }

  private poll(): void {
    do {
      if (!this.isAttached) return;
      const report = { game: this.id, notices: this.notices.splice(0), waits: this.stoppedIn !== undefined };
      for (const command of this.channel(report)) this.obey(command);
      this.lastPoll = performance.now();
    } while (this.notices.length > 0 && !this.stoppedIn);
  }

  private obey(command: Command): void {
    if (command.kind === 'request') {
      const { id, name, args } = command;
      try {
        this.notices.push({ kind: 'reply', id, body: this.answer(name, args) });
      } catch (error) {
        this.notices.push({ kind: 'reply', id, failure: messageOf(error) });
      }
      return;
    }
    this.settings = command.kind === 'configure' ? command.settings : DETACHED;
    this.breakpoints.set(this.settings.files);
    if (command.kind === 'configure') return;
    clearInterval(this.timer);
    this.isAttached = false;
    this.stoppedIn = this.step = undefined;
  }

  private answer(name: string, args: unknown): unknown {
    switch (name) {
      case 'pause':
        if (!this.stoppedIn) this.step = { ...stepWithin([]), reason: 'pause' };
        return undefined;
      case 'continue':
        return this.resume(() => undefined);
      case 'stepIn':
        return this.resume(() => stepWithin([]));
      case 'next':
        return this.resume(stepWithin);
      case 'stepOut':
        return this.resume((frames) => this.stepOutOf(frames));
      default:
        return this.inspector[name as Exclude<keyof Inspector, 'show'>](args as never);
    }
  }

  /** With no caller to end in, it still passes over the rest of the call. */
  private stepOutOf(frames: readonly DebugFrame[]): Step {
    return { ...stepWithin(frames), frames: new Set(frames.slice(1)) };
  }

  private resume(stepFrom: (frames: readonly DebugFrame[]) => Step | undefined): object {
    if (!this.stoppedIn) throw new Error('the game is not stopped');
    this.step = stepFrom(this.stoppedIn);
    this.stoppedIn = undefined;
    return {};
  }
}
