import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { download } from '../../../host/update/download.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** Sends as a browser does over HTTP/1.1: six at a time, while the rest wait. Each body streams for 8 seconds. */
function sixAtATime() {
  const lanes = Array.from({ length: 6 }, () => Promise.resolve());
  let sent = 0;
  return (_, { signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      const stream = async () => {
        let body;
        resolve(new Response(new ReadableStream({ start: (controller) => (body = controller) })));
        for (let second = 0; second < 8; second++) await sleep(1).then(() => body.enqueue(new Uint8Array(1000)));
        body.close();
      };
      const lane = sent++ % 6;
      lanes[lane] = lanes[lane].then(stream);
    });
}

async function outcomes(count, fetch, group) {
  const request = { url: '', name: 'a', limit: 8000, timeout: 10, fetch, group };
  const all = Array.from({ length: count }, () =>
    download({ ...request, signal: new AbortController().signal }).then(
      ({ length }) => length,
      ({ message }) => message,
    ),
  );
  await vi.advanceTimersByTimeAsync(200_000);
  return [...new Set(await Promise.all(all))];
}

test('downloads that wait their turn behind others do not time out', async () => {
  expect(await outcomes(40, sixAtATime(), { lastDataAt: 0 })).toEqual([8000]);
  expect(await outcomes(40, sixAtATime(), undefined)).toContain('cannot download a: it timed out');
});

test('a group that gets no answer at all still times out', async () => {
  const hang = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  expect(await outcomes(8, hang, { lastDataAt: 0 })).toEqual(['cannot download a: it timed out']);
});
