import { parseHost } from '../../core/net/policy.ts';

/** A TCP server. */
export interface Target {
  /** As `URL` spells it. */
  readonly host: string;
  readonly port: number;
}

interface TargetRange extends Target {
  readonly lastPort: number;
}

const MAX_PORT = 65535;

/** Reads `HOST:PORT` or `HOST:FIRST-LAST`. */
export function parseTargetRange(text: string): TargetRange {
  const [, host, first, last = first] = /^([^:]+|\[.+\]):(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const [port, lastPort] = [Number(first), Number(last)];
  if (port >= 1 && port <= lastPort && lastPort <= MAX_PORT) return { host: parseHost(host), port, lastPort };
  throw new Error(`'${text}' is not a target; give HOST:PORT or HOST:FIRST-LAST, such as game.example.com:8001`);
}

/** The one target that a text names, if it does. */
export function parseTarget(text: string): Target | undefined {
  try {
    const { host, port, lastPort } = parseTargetRange(text);
    return port === lastPort ? { host, port } : undefined;
  } catch {
    return undefined;
  }
}

/** Goes by the name alone, so that asking causes no lookup. */
export function targetTest(allowed: readonly string[]): (target: Target) => boolean {
  if (allowed.length === 0) throw new Error('a gateway needs at least one target to allow');
  const ranges = allowed.map(parseTargetRange);
  return ({ host, port }) => ranges.some((each) => each.host === host && each.port <= port && port <= each.lastPort);
}
