import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { onTestFinished } from 'vitest';
import { writeAtomically } from '../../host/node/disk.ts';
import { folder } from './files.js';

const SERVER = `
const { appendFileSync, readFileSync } = require('node:fs');
const { parentPort, workerData: { root, rulesFile, logFile } } = require('node:worker_threads');
const used = new Map();
const server = require('node:http').createServer((request, response) => {
  const path = new URL(request.url, 'http://localhost').pathname.slice(1);
  appendFileSync(logFile, path + '\\n');
  const rule = JSON.parse(readFileSync(rulesFile, 'utf8')).find(
    ({ id, match, times = Infinity }) => path.includes(match) && (used.get(id) ?? 0) < times);
  if (rule) used.set(rule.id, (used.get(rule.id) ?? 0) + 1);
  let bytes;
  try { bytes = readFileSync(root + '/' + path); } catch { return response.writeHead(404).end(); }
  const type = { html: 'text/html', js: 'text/javascript', css: 'text/css' }[path.split('.').pop()];
  response.setHeader('content-type', type ?? 'application/octet-stream').setHeader('access-control-allow-origin', '*');
  const half = () => response.writeHead(200, { 'content-length': bytes.length });
  const fault = rule?.fault;
  if (fault === 'silence') return;
  if (fault === 'reset') return response.destroy();
  if (fault === 'cut') return half().write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  if (fault === 'stall') return half().write(bytes.subarray(0, bytes.length >> 1));
  if (fault === 'garble') return response.end(bytes.map((byte) => byte ^ 1));
  if (fault === 'excess') return response.end(Buffer.concat([bytes, bytes]));
  if (fault) return response.writeHead(fault).end();
  response.end(bytes);
}).listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`;

/** Serves a folder on loopback from another thread, and so answers a game that blocks on a request. */
export async function serveFromThread(root) {
  const work = folder({ rules: '[]', log: '' });
  const [rulesFile, logFile] = [join(work, 'rules'), join(work, 'log')];
  const worker = new Worker(SERVER, { eval: true, execArgv: [], workerData: { root, rulesFile, logFile } });
  onTestFinished(() => worker.terminate());
  const [port] = await once(worker, 'message');
  let [lastId, taken] = [0, 0];
  return {
    url: `http://127.0.0.1:${port}/`,
    stop: () => worker.terminate(),
    /** Replaces the faults. Each is `{match, fault, times}`: a part of a path, and a status or one of the names above. The first that matches counts. */
    fail: (...rules) => writeAtomically(rulesFile, JSON.stringify(rules.map((rule) => ({ ...rule, id: ++lastId })))),
    /** The paths that have been asked for since the last call. */
    requests() {
      const all = readFileSync(logFile, 'utf8').split('\n').slice(0, -1);
      return all.slice(taken, (taken = all.length));
    },
  };
}
