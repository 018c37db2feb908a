import { readSettings } from '../../core/assets/project-settings.ts';
import type { Project } from '../../core/assets/project.ts';
import { isBlocking } from '../../core/net/tcp.ts';
import type { Call, Expression } from '../../vm/syntax/tree.ts';
import type { Finding, Script } from './script.ts';
import { calleeName, type Occurrence, stringOf } from '../../vm/syntax/walk.ts';

const OPENS_TCP = /^socket\.(tcp|connect)[46]?$/;
const POLL = 'use a timeout of 0, and try again in each frame';
const NO_GATEWAY = 'a built site reaches TCP servers only through a gateway: set `gateway` in moonstage.json';
const CANNOT_WORK: readonly (readonly [RegExp, string])[] = [
  [/^socket\.udp[46]?$/, 'gives a socket that cannot send: there is no UDP'],
  [/^socket\.bind$/, 'always fails: a game cannot be a server'],
  [/^socket\.sleep$/, 'returns at once: a browser cannot wait'],
  [/^socket\.http\.request$/, 'always fails, since a browser cannot wait: use cc.XMLHttpRequest'],
];

/** The dotted name of a part of LuaSocket, by its global or through `require`. */
function socketName(script: Script, node: Expression, depth = 0): string | undefined {
  if (depth > 8) return undefined;
  if (node.kind === 'index') {
    const owner = socketName(script, node.object, depth + 1);
    return owner && `${owner}.${stringOf(node.key)}`;
  }
  if (node.kind === 'call') {
    const module = calleeName(node) === 'require' ? stringOf(node.args[0]) : undefined;
    return module === 'socket.http' ? module : /^socket(?=(\.core)?$)/.exec(module ?? '')?.[0];
  }
  if (node.kind === 'global') return node.name === 'socket' ? node.name : undefined;
  const value = script.valueOf(node);
  return value && socketName(script, value, depth + 1);
}

/** Whether a timeout is sure to ask for a wait. */
function waits(script: Script, timeout: Expression | undefined): boolean {
  const node = timeout && (script.valueOf(timeout) ?? timeout);
  if (node?.kind !== 'constant') return node === undefined;
  return typeof node.value !== 'number' || node.value < 0 || isBlocking(node.value);
}

const isNil = (node: Expression | undefined): boolean =>
  !node || (node.kind === 'constant' && node.value === undefined);

/** Finds the uses of LuaSocket that cannot work, most of them because a browser cannot wait. */
export class SocketUse {
  /** The scripts that make TCP sockets, and those that may give one a timeout too short to wait. */
  private readonly opening = new Set<Script>();
  private readonly polling = new Set<Script>();
  private readonly hasGateway: boolean;

  constructor(project: Project, scripts: readonly Script[]) {
    this.hasGateway = readSettings(project).gateway !== undefined;
    for (const script of scripts.filter((each) => each.mentions('socket') || each.mentions('settimeout'))) {
      for (const { node } of script.occurrences()) {
        if (node.kind !== 'call') continue;
        if (node.method === 'settimeout' && !waits(script, node.args[0])) this.polling.add(script);
        if (!node.method && OPENS_TCP.test(socketName(script, node.callee) ?? '')) this.opening.add(script);
      }
    }
  }

  check(script: Script, { node }: Occurrence): Pick<Finding, 'level' | 'message'> | undefined {
    if (node.kind !== 'call') return undefined;
    const message = node.method ? this.checkMethod(script, node) : this.checkFunction(script, node);
    return message === undefined ? undefined : { level: 'warning', message };
  }

  private checkFunction(script: Script, { callee, args }: Call): string | undefined {
    const name = socketName(script, callee);
    if (name === undefined) return undefined;
    if (OPENS_TCP.test(name)) return this.hasGateway ? undefined : NO_GATEWAY;
    if (name === 'socket.select' && waits(script, args[2])) {
      // To wait until a socket can be written is to wait for its connection, which works.
      if (!isNil(args[0]) || isNil(args[1])) return `socket.select cannot wait in a browser: ${POLL}`;
    }
    const reason = CANNOT_WORK.find(([pattern]) => pattern.test(name))?.[1];
    return reason && `${name} ${reason}`;
  }

  private checkMethod(script: Script, { callee, method }: Call): string | undefined {
    if (callee.kind === 'variable' && callee.variable.name === 'self') return undefined;
    const opens = this.opening.has(script);
    if (opens && (method === 'listen' || method === 'accept'))
      return `${method} always fails: a game cannot be a server`;
    const blocks = opens ? !this.polling.has(script) : this.opening.size > 0 && this.polling.size === 0;
    return method === 'receive' && blocks ? `receive cannot wait in a browser: ${POLL}` : undefined;
  }
}
