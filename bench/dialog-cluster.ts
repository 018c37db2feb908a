// 5,000 loopback players on one process of `moonstage serve`, and then on three, behind HAProxy and on one PostgreSQL.
// The three are then killed in turn and the database is crashed, and an audit looks for rewards lost or doubled.

import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from './cluster/cluster.ts';
import { Postgres } from './cluster/postgres.ts';
import { percentile, printTable, verdict } from './support/measure.ts';

const PLAYERS = 5000;
/** A round is about three turns, so each player has a turn every ten seconds. */
const ROUNDS_A_SECOND = 167;
const ROUNDS_AT_ONCE = 200;
const PHASE_MS = 10_000;
const DISRUPTION_GAP_MS = 3000;

/** Runs a phase. @returns Its turns' latencies, how many there were each second, and the servers' CPU time for each. */
async function measure(cluster: Cluster, phase: () => Promise<void>) {
  const before = await cluster.usage();
  const [start, latencies] = [performance.now(), (cluster.latencies = [])];
  await phase();
  const rate = (1000 * latencies.length) / (performance.now() - start);
  return { latencies, rate, cpuMs: ((await cluster.usage()).cpuMs - before.cpuMs) / latencies.length };
}

async function figures(cluster: Cluster): Promise<Record<string, string>> {
  // A few players warm the processes up, so that compiled code does not count as the memory of connections.
  await cluster.join(ROUNDS_AT_ONCE);
  await cluster.playFlatOut(ROUNDS_AT_ONCE, () => cluster.latencies.length > PLAYERS);
  const empty = await cluster.usage();
  await cluster.join(PLAYERS - ROUNDS_AT_ONCE);
  const end = performance.now() + PHASE_MS;
  const busy = await measure(cluster, () => cluster.playFlatOut(ROUNDS_AT_ONCE, () => performance.now() > end));
  const steady = await measure(cluster, () => cluster.playAt(ROUNDS_A_SECOND, sleep(PHASE_MS)));
  const full = await cluster.usage();
  const each = (bytes: number): string => (bytes / (PLAYERS - ROUNDS_AT_ONCE) / 1000).toFixed(1);
  return {
    'flat out: turns a second': busy.rate.toFixed(0),
    'flat out: 99th percentile, ms': percentile(busy.latencies, 0.99).toFixed(0),
    "flat out: the servers' CPU for a turn, ms": busy.cpuMs.toFixed(2),
    'steady: turns a second': steady.rate.toFixed(0),
    'steady: median, ms': percentile(steady.latencies, 0.5).toFixed(1),
    'steady: 99th percentile, ms': percentile(steady.latencies, 0.99).toFixed(1),
    'heap for a connection, kB': each(full.heapUsed - empty.heapUsed),
    'resident memory for a connection, kB': each(full.rss - empty.rss),
    'resident memory in all, MB': (full.rss / 1e6).toFixed(0),
  };
}

async function run(postgres: Postgres, processes: number): Promise<Record<string, string>> {
  const cluster = await Cluster.start(postgres, processes);
  try {
    const measured = await figures(cluster);
    if (processes > 1) await cluster.playAt(ROUNDS_A_SECOND, cluster.disrupt(DISRUPTION_GAP_MS));
    const { rewards, lost, doubled, wrong } = await cluster.audit();
    const isSound = lost + doubled + wrong === 0;
    if (!isSound) process.exitCode = 1;
    return {
      ...measured,
      reconnections: String(cluster.bots.reduce((sum, { connections }) => sum + connections - 1, 0)),
      'rewards audited': String(rewards),
      'lost, doubled, players wrong': `${lost}, ${doubled}, ${wrong}: ${verdict(isSound)}`,
    };
  } finally {
    await cluster.remove();
  }
}

const postgres = await Postgres.create(true);
try {
  const [one, three] = [await run(postgres, 1), await run(postgres, 3)];
  const rows = Object.keys(one).map((name) => [name, one[name], three[name]]);
  printTable([[`${PLAYERS} players`, 'one process', 'three processes'], ...rows]);
} finally {
  await postgres.remove();
}
