import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { parseEnvelope } from '@sentry/core';
import { onTestFinished } from 'vitest';

/** Stands in for a Sentry server on loopback. `settings` is a `moonstage.json` that names it. */
export async function serveSentry() {
  const sentry = { paths: new Set(), event: [], session: [] };
  const server = createServer(async (request, response) => {
    sentry.paths.add(request.url.replace(/&sentry_client=.*/, ''));
    for (const [{ type }, item] of parseEnvelope(await text(request))[1]) sentry[type].push(item);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  sentry.stop = () => server.close().closeAllConnections();
  onTestFinished(sentry.stop);
  sentry.settings = { 'moonstage.json': JSON.stringify({ sentry: `http://key@127.0.0.1:${server.address().port}/7` }) };
  /** Each session as it ended up, such as "1.2+3 exited 1", with its count of errors last. */
  sentry.outcomes = () => {
    const sorted = sentry.session.toSorted((a, b) => a.errors - b.errors || (a.status !== 'ok') - (b.status !== 'ok'));
    const last = new Map(sorted.map((session) => [session.sid, session]));
    return [...last.values()].map(({ attrs, status, errors }) => `${attrs.release} ${status} ${errors}`).sort();
  };
  sentry.ofKind = (kind) => sentry.event.filter(({ tags }) => tags.kind === kind);
  return sentry;
}
