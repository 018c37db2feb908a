import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../../core/errors.ts';
import { DEFAULT_LIMITS } from '../../server/gateway/limits.ts';
import { parseTargetRange } from '../../server/gateway/targets.ts';
import { wholeNumber } from '../common/arguments.ts';

const DEFAULT_PORT = 8090;
/** So that a flood of refused clients does not fill the log. */
const MAX_LINES_PER_MINUTE = 60;

interface GatewayFlags {
  readonly allow: string[];
  readonly origin?: string[];
  readonly host?: string;
  readonly port: number;
  readonly maxConnections: number;
  readonly maxPerAddress: number;
  readonly trustProxy?: boolean;
}

function addTarget(text: string, earlier: string[] = []): string[] {
  try {
    parseTargetRange(text);
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
  return [...earlier, text];
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  if (/^https?:\/\/[^/*]+\/?$/i.test(text) && URL.canParse(text)) return [...earlier, text];
  throw new InvalidArgumentError('It must be an origin, such as https://play.example.com.');
}

async function gateway({ origin, maxConnections, maxPerAddress, ...flags }: GatewayFlags): Promise<void> {
  const { createGateway } = await import('../../server/gateway/create-gateway.ts');
  let lines = 0;
  const running = await createGateway({
    ...flags,
    origins: origin,
    limits: { connections: maxConnections, connectionsPerAddress: maxPerAddress },
    onRefusal(message) {
      if (lines++ < MAX_LINES_PER_MINUTE) console.error('refused: %s', message);
    },
  });
  setInterval(() => {
    if (lines > MAX_LINES_PER_MINUTE) console.error(`refused: ${lines - MAX_LINES_PER_MINUTE} more`);
    lines = 0;
  }, 60_000).unref();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void running.close());
  console.log(`Relaying ${running.url} to ${flags.allow.join(', ')}`);
}

export function addGatewayCommand(program: Command): void {
  const { connections, connectionsPerAddress } = DEFAULT_LIMITS;
  program
    .command('gateway')
    .description("relay browsers' WebSocket connections to TCP servers")
    .requiredOption('--allow <host:port>', 'a server, with a port or FIRST-LAST; may be repeated', addTarget)
    .option('--origin <url>', "a site whose pages may connect; may be repeated (default: loopback's)", addOrigin)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'the port, or 0 for any free one', wholeNumber(65535), DEFAULT_PORT)
    .option('--max-connections <n>', 'the most connections at once', wholeNumber(), connections)
    .option('--max-per-address <n>', 'the most from one address', wholeNumber(), connectionsPerAddress)
    .option('--trust-proxy', "take a client's address from X-Forwarded-For")
    .action(gateway);
}
