import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { CLI } from './cli.js';

/** `moonstage debug`, behind the protocol's own test client. A line of a file is named by a comment on it: `-- @name`. */
export async function startDebugger(root) {
  const adapter = spawn(process.execPath, [CLI, 'debug'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(adapter, 'exit');
  onTestFinished(() => (adapter.stdin.end(), exited));
  const client = new DebugClient('', '', 'moonstage');
  client.connect(adapter.stdout, adapter.stdin);

  const [events, waiters] = [[], []];
  let output = '';
  client.on('output', ({ body }) => (output += body.output));
  for (const name of ['stopped', 'exited', 'continued']) {
    client.on(name, (event) => (waiters.length > 0 ? waiters.shift()(event) : events.push(event)));
  }
  const nextEvent = async () => events.shift() ?? new Promise((resolve) => waiters.push(resolve));
  const ask = async (command, args = {}) => (await client.send(command, { threadId: 1, ...args })).body;
  const linesOf = (file) => readFileSync(join(root, file), 'utf8').split('\n');
  const lineOf = (file, mark) => linesOf(file).findIndex((line) => line.trimEnd().endsWith(`@${mark}`)) + 1;

  /** `@name` for a line that has one, and otherwise `file:line`. */
  function placeOf({ source, line }) {
    const file = source.path && relative(root, source.path);
    return (file && /@\w+\s*$/.exec(linesOf(file)[line - 1])?.[0].trim()) || `${file ?? `<${source.name}>`}:${line}`;
  }

  const session = {
    adapter,
    client,
    ask,
    nextEvent,
    frames: [],
    capabilities: await ask('initialize', { adapterID: 'moonstage', pathFormat: 'path', linesStartAt1: true }),
    get output() {
      return output;
    },
    /** Each is a line's name, or a breakpoint whose `line` is one or a number. */
    async breakAt(file, ...wanted) {
      const breakpoints = wanted
        .map((each) => (typeof each === 'object' ? each : { line: each }))
        .map((each) => ({ ...each, line: typeof each.line === 'string' ? lineOf(file, each.line) : each.line }));
      return (await ask('setBreakpoints', { source: { path: join(root, file) }, breakpoints })).breakpoints;
    },
    async launch(mode, settings = {}) {
      await ask('launch', { project: root, mode, ...settings });
      await ask('configurationDone');
    },
    /** Such as `breakpoint @start`, or `exited 0`. */
    async stop() {
      const { event, body } = await nextEvent();
      if (event !== 'stopped') return `${event} ${body.exitCode ?? ''}`.trim();
      session.frames = (await ask('stackTrace')).stackFrames;
      return [body.reason, ...session.frames.slice(0, 1).map(placeOf)].join(' ');
    },
    /** Sends each request, and gives where the game stops after it. */
    async go(...commands) {
      const stops = [];
      for (const command of commands) {
        await ask(command);
        stops.push(await session.stop());
      }
      return stops.join(', ');
    },
    stack: () => session.frames.map((frame) => `${frame.name} ${placeOf(frame)}`),
    /** The reference of what a path of names leads to, from a scope of a frame. */
    async reference([scope, ...names], level = 0) {
      const { scopes } = await ask('scopes', { frameId: session.frames[level].id });
      let found = scopes.find(({ name }) => name === scope);
      for (const name of names) found = (await ask('variables', found)).variables.find((each) => each.name === name);
      return { variablesReference: found.variablesReference };
    },
    async variables(path, level) {
      const { variables } = await ask('variables', await session.reference(path, level));
      return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
    },
    async assign(path, name, value, level) {
      return (await ask('setVariable', { ...(await session.reference(path, level)), name, value })).value;
    },
    async evaluate(expression, level = 0, context = 'repl') {
      return (await ask('evaluate', { expression, context, frameId: session.frames[level]?.id })).result;
    },
  };
  return session;
}

export const DIALOG_PROJECT = {
  'server/dialogs/smith.lua': `local price = 5
    function dlgMain(ui)
      local greeting = "Hello, " .. args.name -- @greet
      ui:setText(greeting) -- @text
      ui:addButton("Buy", function()
        local total = price * 2 -- @buy
        ui:send(total.amount.x) -- @fault
      end)
    end`.replaceAll('\n', '\r\n'),
  'server/dialogs.config.mjs': `export default {
    dialogs: new URL('dialogs', import.meta.url),
    authenticate: (token) => token,
    newState: () => ({}),
    npcs: { smith: () => ({ dialog: 'smith', args: { name: 'Ada' } }) },
  }`,
};
