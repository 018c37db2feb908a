import { WebSocket } from 'ws';
import type { RawSocket, Transport } from '../../core/net/network.ts';
import type { HostPolicy } from '../../core/net/policy.ts';
import type { RuntimeOptions } from '../options.ts';
import { siteUrl } from '../project/site.ts';
import { NodeTcpDriver } from './tcp-driver.ts';

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 20;
const HANDSHAKE_MS = 30_000;

/** What the Fetch standard sends after a redirect. */
function redirected(init: RequestInit, status: number, crossesOrigin: boolean): RequestInit {
  const headers = new Headers(init.headers);
  if (crossesOrigin) for (const name of ['authorization', 'proxy-authorization', 'cookie']) headers.delete(name);
  const becomesGet = status === 303 ? init.method !== 'HEAD' : status < 303 && init.method === 'POST';
  if (!becomesGet) return { ...init, headers };
  for (const name of ['type', 'length', 'encoding', 'language', 'location']) headers.delete(`content-${name}`);
  return { ...init, headers, method: 'GET', body: undefined };
}

/** Follows redirects one at a time, so that the policy sees each address before anything is sent to it. */
async function fetchWithin(policy: HostPolicy, url: URL, init: RequestInit, hops = 0): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: 'manual' });
  const location = response.headers.get('location');
  if (location === null || !REDIRECTS.includes(response.status)) return response;
  await response.body?.cancel();
  const next = new URL(location, url);
  if (!/^https?:$/.test(next.protocol) || !policy.allows(next)) throw new Error(`${next.href} cannot be reached`);
  if (hops === MAX_REDIRECTS) throw new Error(`more than ${MAX_REDIRECTS} redirects`);
  return fetchWithin(policy, next, redirected(init, response.status, next.origin !== url.origin), hops + 1);
}

export function nodeTransport({ project }: RuntimeOptions): Transport {
  const address = typeof project === 'string' || project instanceof URL ? String(project) : '';
  return {
    base: /^https?:\/\//i.test(address) ? siteUrl(address).href : undefined,
    fetch: (url, init, policy) => (policy ? fetchWithin(policy, url, init) : fetch(url, init)),
    connect: (url, protocols) =>
      new WebSocket(url, [...protocols], { handshakeTimeout: HANDSHAKE_MS }) as unknown as RawSocket,
    openTcp: () => new NodeTcpDriver(),
  };
}
