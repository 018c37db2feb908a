import type { ChildProcess } from 'node:child_process';
import adapter from '@vscode/debugadapter';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { messageOf } from '../../core/errors.ts';
import type { Command, DebugSettings, OutputCategory, SourceIdentity } from '../../devtools/debugger/protocol.ts';
import { openProject } from '../common/project.ts';
import { GameLink } from './game-link.ts';
import { type Launch, readLaunch, startCommand } from './launch.ts';
import { SourceFiles } from './source-files.ts';

const { ContinuedEvent, DebugSession, Event, ExitedEvent, InitializedEvent, OutputEvent, TerminatedEvent } = adapter;

/** Coroutines run one at a time, and show in one stack. */
const THREAD = { id: 1, name: 'Lua' };
const RESUMING = new Set(['continue', 'next', 'stepIn', 'stepOut']);
/** The requests that the game answers. */
const FORWARDED = new Set([
  ...RESUMING,
  ...'pause stackTrace scopes variables setVariable evaluate exceptionInfo source'.split(' '),
]);

const CAPABILITIES: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsEvaluateForHovers: true,
  supportsSetVariable: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
  exceptionBreakpointFilters: [
    { filter: 'uncaught', label: 'Errors', description: 'Errors that no pcall catches', default: true },
    { filter: 'caught', label: 'Errors that pcall catches' },
  ],
};

/** Speaks the Debug Adapter Protocol for one launch of `run`, `test` or `dev`. */
export class LuaDebugSession extends DebugSession {
  private readonly files = new SourceFiles();
  private readonly link = new GameLink(() => this.greeting());
  private launch: Launch | undefined = undefined;
  private child: ChildProcess | undefined = undefined;
  private stopsAt = { uncaught: true, caught: false };
  private isConfigured = false;
  private isStopped = false;

  constructor() {
    super();
    this.setDebuggerLinesStartAt1(true);
    this.setDebuggerColumnsStartAt1(true);
    this.link.events.on('output', ({ category, text }) => this.output(category, text));
    this.link.events.on('stopped', (body) => {
      this.isStopped = true;
      this.sendEvent(new Event('stopped', { ...body, threadId: THREAD.id, allThreadsStopped: true }));
    });
    this.link.events.on('closed', () => {
      if (this.isStopped) this.sendEvent(new ContinuedEvent(THREAD.id, true));
      this.isStopped = false;
    });
  }

  /** At a `disconnect`, and when the editor closes the input. */
  override shutdown(): void {
    this.child?.kill();
    super.shutdown();
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    if (!FORWARDED.has(request.command)) return super.dispatchRequest(request);
    const response = new adapter.Response(request) as DebugProtocol.Response;
    this.link.request(request.command, request.arguments, (failure, body) => {
      if (failure !== undefined) return this.refuse(response, failure);
      if (RESUMING.has(request.command)) this.isStopped = false;
      if (request.command === 'stackTrace') this.locateFrames(body as DebugProtocol.StackTraceResponse['body']);
      this.sendResponse(Object.assign(response, { body }));
    });
  }

  protected override initializeRequest(response: DebugProtocol.InitializeResponse): void {
    this.sendResponse(Object.assign(response, { body: CAPABILITIES }));
    this.sendEvent(new InitializedEvent());
  }

  protected override launchRequest(response: DebugProtocol.LaunchResponse, args: unknown): void {
    try {
      const launch = readLaunch(args);
      this.files.open(openProject(launch.project));
      this.launch = launch;
    } catch (error) {
      return this.refuse(response, `cannot launch: ${messageOf(error)}`, true);
    }
    this.sendResponse(response);
    this.startWhenReady();
  }

  protected override attachRequest(response: DebugProtocol.AttachResponse): void {
    this.refuse(response, 'cannot attach to a game that was started without the debugger; use "launch"', true);
  }

  protected override configurationDoneRequest(response: DebugProtocol.ConfigurationDoneResponse): void {
    this.isConfigured = true;
    this.sendResponse(response);
    this.startWhenReady();
  }

  protected override setBreakPointsRequest(
    response: DebugProtocol.SetBreakpointsResponse,
    { source, breakpoints = [] }: DebugProtocol.SetBreakpointsArguments,
  ): void {
    const wanted = breakpoints.map((each) => ({ ...each, line: this.convertClientLineToDebugger(each.line) }));
    const placed =
      source.path === undefined || source.sourceReference
        ? wanted.map(({ line }) => ({ line, verified: false, message: 'set it in a file' }))
        : this.files.setBreakpoints(source.path, wanted);
    response.body = {
      breakpoints: placed.map((each) => ({ ...each, line: this.convertDebuggerLineToClient(each.line ?? 1) })),
    };
    this.link.configure(this.settings());
    this.sendResponse(response);
  }

  protected override setExceptionBreakPointsRequest(
    response: DebugProtocol.SetExceptionBreakpointsResponse,
    { filters }: DebugProtocol.SetExceptionBreakpointsArguments,
  ): void {
    this.stopsAt = { uncaught: filters.includes('uncaught'), caught: filters.includes('caught') };
    this.link.configure(this.settings());
    this.sendResponse(response);
  }

  protected override threadsRequest(response: DebugProtocol.ThreadsResponse): void {
    this.sendResponse(Object.assign(response, { body: { threads: [THREAD] } }));
  }

  /** An editor may send its breakpoints before the launch or after it. */
  private startWhenReady(): void {
    if (!this.launch || !this.isConfigured || this.child) return;
    this.child = startCommand(this.launch, this.link, (category, text) => this.output(category, text));
    this.child.on('close', (code) => {
      this.link.close();
      this.sendEvent(new ExitedEvent(code ?? 1));
      this.sendEvent(new TerminatedEvent());
    });
  }

  private settings(): DebugSettings {
    return {
      files: this.files.describe(),
      stopsAt: this.stopsAt,
      stepsIntoEngine: this.launch?.stepIntoEngine ?? false,
    };
  }

  private greeting(): Command[] {
    const pause: Command[] = this.launch?.stopOnEntry ? [{ kind: 'request', id: 0, name: 'pause', args: {} }] : [];
    return [{ kind: 'configure', settings: this.settings() }, ...pause];
  }

  private locateFrames({ stackFrames }: DebugProtocol.StackTraceResponse['body']): void {
    const located = new Map<number | undefined, DebugProtocol.Source>();
    for (const frame of stackFrames) {
      const { adapterData, sourceReference, ...source } = frame.source as DebugProtocol.Source;
      if (!located.has(sourceReference)) {
        const path = this.files.locate(adapterData as SourceIdentity);
        located.set(sourceReference, { ...source, ...(path ? { path } : { sourceReference }) });
      }
      frame.source = located.get(sourceReference);
      frame.line = this.convertDebuggerLineToClient(frame.line);
      frame.column = this.convertDebuggerColumnToClient(frame.column);
    }
  }

  private output(category: OutputCategory, text: string): void {
    this.sendEvent(new OutputEvent(text, category));
  }

  /** The message is a variable, since braces in a format would be read as others. */
  private refuse(response: DebugProtocol.Response, message: string, showUser = false): void {
    const error = { id: 1, format: '{message}', variables: { message }, showUser };
    this.sendResponse(Object.assign(response, { success: false, message, body: { error } }));
  }
}
