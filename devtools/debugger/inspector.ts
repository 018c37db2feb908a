import type { DebugProtocol } from '@vscode/debugprotocol';
import type { DebugFrame, DebugSource, DebugTarget } from '../../vm/debug.ts';
import { decodeText } from '../../vm/strings.ts';
import type { Context, FrameEvaluator } from './frame-evaluator.ts';
import type { SourceIdentity } from './protocol.ts';
import { fingerprintOf, isEngineSource, pathOf } from './sources.ts';
import type { Variables } from './variables.ts';

type Body<R extends DebugProtocol.Response> = R['body'];

/** Answers the protocol's questions about a game. Each method has the name of its request, and throws to refuse it. */
export class Inspector {
  /** A frame's id is its index, from 1. There are none while the game runs. */
  private frames: readonly DebugFrame[] = [];
  private error: string | undefined = undefined;
  /** By reference, from 1. */
  private readonly sources: DebugSource[] = [];

  constructor(
    private readonly game: DebugTarget,
    private readonly evaluator: FrameEvaluator,
    private readonly values: Variables,
  ) {}

  /** Call it when the game stops, and with no frames when it goes on. */
  show(frames: readonly DebugFrame[], error?: string): void {
    [this.frames, this.error] = [frames, error];
    this.values.clear();
  }

  stackTrace({ startFrame = 0, levels }: DebugProtocol.StackTraceArguments): Body<DebugProtocol.StackTraceResponse> {
    const sources = new Map<DebugSource, DebugProtocol.Source>();
    const stackFrames = this.frames.slice(startFrame, levels ? startFrame + levels : undefined).map((frame, i) => {
      if (!sources.has(frame.source)) sources.set(frame.source, this.describeSource(frame.source));
      const [name, source] = [decodeText(frame.name), sources.get(frame.source)];
      return { id: startFrame + i + 1, name, source, line: frame.line, column: 1 };
    });
    return { stackFrames, totalFrames: this.frames.length };
  }

  scopes({ frameId }: DebugProtocol.ScopesArguments): Body<DebugProtocol.ScopesResponse> {
    return { scopes: this.values.scopesOf(this.frame(frameId)) };
  }

  variables({ variablesReference }: DebugProtocol.VariablesArguments): Body<DebugProtocol.VariablesResponse> {
    return { variables: this.values.list(variablesReference) };
  }

  setVariable(args: DebugProtocol.SetVariableArguments): Body<DebugProtocol.SetVariableResponse> {
    return this.values.assign(args.variablesReference, args.name, args.value);
  }

  /** Only the console runs statements. */
  evaluate({
    expression,
    frameId,
    context: use,
  }: DebugProtocol.EvaluateArguments): Body<DebugProtocol.EvaluateResponse> {
    const { evaluator } = this;
    const context: Context = frameId === undefined ? { target: this.game } : this.frame(frameId);
    const results =
      use === 'repl'
        ? evaluator.expressionOrStatements(expression, context)
        : evaluator.expression(expression, context);
    const { value, ...rest } = this.values.describe(context, results, `(${expression})`);
    return { result: value, ...rest };
  }

  exceptionInfo(): Body<DebugProtocol.ExceptionInfoResponse> {
    if (this.error === undefined) throw new Error('the game has not stopped at an error');
    return { exceptionId: 'Lua error', description: this.error, breakMode: 'always' };
  }

  source({ sourceReference }: DebugProtocol.SourceArguments): Body<DebugProtocol.SourceResponse> {
    const source = this.sources[sourceReference - 1] as DebugSource | undefined;
    if (!source) throw new Error('that source belongs to a game that has ended');
    return { content: decodeText(source.text), mimeType: 'text/x-lua' };
  }

  private frame(id: number): DebugFrame {
    const frame = this.frames[id - 1] as DebugFrame | undefined;
    if (!frame) throw new Error('the game has moved on from that frame');
    return frame;
  }

  private describeSource(source: DebugSource): DebugProtocol.Source {
    const path = pathOf(source);
    const adapterData: SourceIdentity = { path, fingerprint: fingerprintOf(source.text) };
    const sourceReference = this.sources.indexOf(source) + 1 || this.sources.push(source);
    const presentationHint = isEngineSource(source) ? 'deemphasize' : undefined;
    return { name: path, sourceReference, adapterData, presentationHint };
  }
}
