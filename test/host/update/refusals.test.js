import { sign } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signedBytes } from '../../../host/update/release.ts';
import { studio, version } from './support.js';

const HTML = '<!DOCTYPE html><title>Log in to the hotel network</title>';
const head = (s) => join(s.site, 'release.json');
const editHead = (s, edit) => writeFileSync(head(s), JSON.stringify(edit(JSON.parse(readFileSync(head(s), 'utf8')))));

/** Changes the newest release, and signs it properly. */
const resign = (fields) => (s) =>
  editHead(s, (envelope) => {
    const release = { ...envelope.release, ...fields(envelope.release) };
    return { ...envelope, release, signature: sign(null, signedBytes(release), s.privateKey).toString('hex') };
  });
const withFile = (path) => resign(({ files }) => ({ files: { ...files, [path]: files['src/a.lua'] } }));
const answer = (start, respond) => (s) => {
  s.host.intercept = (path, response, bytes) => path.startsWith(start) && (respond(response, bytes), true);
};

const retyped = (pem) => `\ufeff  ${pem.replaceAll('\n', '\r\n    ')}`;

function pour(response) {
  const chunk = Buffer.alloc(2 ** 20, 32);
  response.on('drain', () => response.write(chunk)).write(chunk);
}

function trickle(response) {
  const timer = setInterval(() => response.write(' '), 20);
  response.on('close', () => clearInterval(timer));
}

const REFUSALS = [
  [
    'a changed manifest',
    'signature',
    /does not match/,
    (s) => editHead(s, (e) => ({ ...e, release: { ...e.release, sequence: 9 } })),
  ],
  ['no signature', 'signature', /has no signature/, (s) => editHead(s, (e) => ({ ...e, signature: undefined }))],
  ['a malformed signature', 'signature', /does not match/, (s) => editHead(s, (e) => ({ ...e, signature: 'zz' }))],
  [
    "another key's signature",
    'signature',
    /does not match/,
    async (s) => resign(() => ({}))({ ...s, privateKey: (await studio()).privateKey }),
  ],
  ['a later format', 'manifest', /format 2/, (s) => editHead(s, (e) => ({ ...e, format: 2 }))],
  [
    'an older sequence',
    'older',
    /release 1 is older than release 2/,
    (s) => writeFileSync(head(s), readFileSync(join(s.site, 'releases/1.json'))),
  ],
  ['an expired manifest', 'expired', /expired at 2020/, resign(() => ({ expires: '2020-01-01T00:00:00Z' }))],
  ['the wrong engine range', 'engine', /needs engine >=99/, resign(() => ({ engine: '>=99.0.0' }))],
  ...['../evil.lua', '/etc/evil', 'src/../../evil', 'src\\..\\..\\evil', '.saves/gold'].map((path) => [
    `the path ${path}`,
    'manifest',
    /not a plain path/,
    withFile(path),
  ]),
  ['an HTML page for the manifest', 'manifest', /an HTML page/, answer('release', (response) => response.end(HTML))],
  ['an HTML page for a file', 'content', /longer than its size/, answer('blobs', (response) => response.end(HTML))],
  [
    'a wrong hash',
    'content',
    /wrong hash/,
    answer('blobs', (response, bytes) => response.end(bytes.map((byte) => byte ^ 1))),
  ],
  ['a wrong size', 'content', /wrong size/, answer('blobs', (response, bytes) => response.end(bytes.slice(1)))],
  ['an endless file', 'content', /longer than its size/, answer('blobs', pour)],
  ['an endless manifest', 'content', /size limit of 33554432 bytes/, answer('release', pour)],
  ['a missing file', 'network', /answered 404/, answer('blobs', (response) => response.writeHead(404).end())],
  ['a silent server', 'network', /timed out/, answer('release', () => {}), 0.1],
  ['a trickle', 'network', /timed out/, answer('release', trickle), 0.1],
  ['no network', 'network', /the network failed/, (s) => s.host.stop()],
  ['a full disk', 'storage', /the disk is full/, (s) => (s.full = true)],
];

test.for(REFUSALS)(
  '%s is refused with a reason, and the current release goes on',
  async ([, code, message, spoil, timeout]) => {
    const s = await studio();
    s.release(version(0));
    s.release(version(2));
    await s.play();
    s.release(version(3));
    await spoil(s);
    const full = () => Promise.reject(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' }));
    const wrapStore = (store) => (s.full ? Object.assign(store, { writeBlob: full }) : store);

    const { updater, printed } = await s.boot({ update: { atStart: false, timeout }, wrapStore });
    const steps = updater.check().then(() => updater.download());
    await expect(steps).rejects.toMatchObject({ name: 'UpdateRefusal', code, message: expect.stringMatching(message) });
    await expect(updater.apply('now')).rejects.toMatchObject({ name: 'UpdateRefusal' });
    expect([printed, updater.current.sequence, await s.offline()]).toEqual([['2 2 2'], 2, '2 2 2']);
  },
);

test('keys and a manifest that a tool has laid out anew, with a BOM and CRLF, are still good', async () => {
  const s = await studio();
  s.release(version(2, { 'res/é 地图.txt': 'x' }), { privateKey: retyped(s.privateKey) });
  const envelope = JSON.parse(readFileSync(head(s), 'utf8'));
  const pretty = JSON.stringify(
    { ...envelope, release: Object.fromEntries(Object.entries(envelope.release).reverse()) },
    null,
    2,
  );
  writeFileSync(head(s), `\ufeff${pretty.replaceAll('\n', '\r\n')}`);
  const publicKey = retyped(s.publicKey);
  expect((await s.play({ update: { publicKey } })).printed).toEqual(['2 2 2']);
});

test('bad settings are errors of createRuntime', async () => {
  const s = await studio();
  await expect(s.boot({ update: { publicKey: s.privateKey } })).rejects.toThrow('that is a private key');
  await expect(s.boot({ update: { publicKey: 'public.pem' } })).rejects.toThrow('the text of an Ed25519 PEM file');
  await expect(s.boot({ update: { url: 'cdn/game' } })).rejects.toThrow('is not http or https');
});
