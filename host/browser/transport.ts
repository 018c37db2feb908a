import type { Transport } from '../../core/net/network.ts';
import type { HostPolicy } from '../../core/net/policy.ts';

/** The hosts that a Content Security Policy can name: no IPv6 address, and no range. */
function cspHosts(policy: HostPolicy): string[] {
  return ['localhost', '127.0.0.1', ...policy.hosts].filter((host) => /^[a-z\d.-]+$/.test(host));
}

/**
 * A page cannot see where a redirect leads, but its browser checks each hop against the Content Security Policy. This
 * is an empty frame with such a policy, which leaves the embedder's own page alone.
 */
function guardedFrame(hosts: readonly string[]): HTMLIFrameElement {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true });
  document.documentElement.append(frame);
  const rule = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: `connect-src ${hosts.map((host) => `http://${host}:* https://${host}:*`).join(' ')}`,
  });
  frame.contentDocument?.head.append(rule);
  return frame;
}

export function browserTransport(): Transport {
  let frame: HTMLIFrameElement | undefined;
  return {
    base: location.href,
    fetch(url, init, policy) {
      if (!policy) return fetch(url, init);
      const hosts = cspHosts(policy);
      const guarded = hosts.includes(url.hostname) ? (frame ??= guardedFrame(hosts)).contentWindow : undefined;
      return guarded ? guarded.fetch(url, init) : fetch(url, { ...init, redirect: 'error' });
    },
    connect: (url, protocols) => new WebSocket(url, [...protocols]),
    dispose: () => frame?.remove(),
  };
}
