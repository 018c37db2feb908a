/** As `URL` spells them, which has already turned `127.1` and `0x7f000001` into dotted form. */
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]{1,4}\])$/;

/** Goes by the name alone, so that asking causes no lookup. */
export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

/** A host's name or address as `URL` spells it. */
export function parseHost(name: string): string {
  const address = `http://${/^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(name) ? `[${name}]` : name}/`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (
    url?.href === `http://${url?.hostname}/` &&
    /^([\w.-]+|\[.+\])$/.test(url.hostname) &&
    !/:\d*$/.test(address.slice(0, -1))
  ) {
    return url.hostname;
  }
  throw new Error(`'${name}' is not a host; give a name such as example.com, with no scheme, port or path`);
}

/** Restricts scripts to loopback and a list of hosts. */
export class HostPolicy {
  readonly hosts: readonly string[];

  constructor(hosts: readonly string[]) {
    this.hosts = hosts.map(parseHost);
  }

  allows({ hostname }: URL): boolean {
    return isLoopback(hostname) || this.hosts.includes(hostname);
  }
}
