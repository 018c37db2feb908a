import { isIPv6 } from 'node:net';
import { parseHost } from '../../core/net/policy.ts';

const GROUPS = 8;
/** A subscriber is given a /64 at least, and may use any address in it. */
const PREFIX_GROUPS = 4;

/** What counts as one client's address: an IPv4 address however it is spelt, or an IPv6 /64. */
export function clientAddressOf(address: string): string {
  if (!isIPv6(address)) return address;
  const halves = parseHost(address.split('%')[0]).slice(1, -1).split('::');
  const [head, tail = []] = halves.map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(GROUPS - head.length - tail.length).fill('0'), ...tail];
  if (groups.slice(0, -2).join(':') !== '0:0:0:0:0:ffff') return `${groups.slice(0, PREFIX_GROUPS).join(':')}::/64`;
  return groups
    .slice(-2)
    .flatMap((group) => [parseInt(group, 16) >> 8, parseInt(group, 16) & 0xff])
    .join('.');
}

/** How many connections each address has. */
export class AddressCounts {
  private readonly counts = new Map<string, number>();

  of(address: string): number {
    return this.counts.get(address) ?? 0;
  }

  add(address: string, change: number): void {
    const total = this.of(address) + change;
    if (total > 0) this.counts.set(address, total);
    else this.counts.delete(address);
  }
}
