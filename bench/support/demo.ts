import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Point } from '../../core/math/geometry.ts';
import { FolderProject } from '../../host/node/folder-project.ts';
import { createRuntime } from '../../host/node/index.ts';
import type * as EntityModule from '../../scripts/game/server/entity.js';
import type * as MainModule from '../../scripts/game/server/main.js';

/** The server finds its data beside its own files, so it is not bundled. */
const load = (file: string): Promise<unknown> =>
  import(/* @vite-ignore */ pathToFileURL(`scripts/game/server/${file}`).href);
const { Entity } = (await load('entity.js')) as typeof EntityModule;
const { default: start } = (await load('main.js')) as typeof MainModule;

const SCENE = 'local scene = cc.Director:getInstance():getRunningScene() local game = scene.game ';

/** The same numbers from 0 to 1 each time. */
export function draws(): () => number {
  let seed = 1;
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** The demo on fengari, online with its server on loopback. Time passes for both only in `step`. */
export async function demoRig() {
  const [server, folder] = [createServer(), mkdtempSync(join(tmpdir(), 'moonfall-'))];
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { world, close } = await start({ server, origins: () => true, folder, realTime: false, random: draws() });
  const files = [...new FolderProject('scripts/game').files].map(([path, file]) => [path, readFileSync(file)] as const);
  const config = `return { server = "ws://127.0.0.1:${(server.address() as AddressInfo).port}" }`;
  const project = { ...Object.fromEntries(files), 'src/game/config.lua': config };
  const runtime = await createRuntime({ project, seed: 1, vm: 'fengari' });
  const lua = (source: string): unknown => runtime.evaluate(SCENE + source);

  /** @returns The milliseconds of CPU, on all threads, that the client's frame took. */
  async function step(seconds: number): Promise<number> {
    if (runtime.errorCount > 0) throw new Error('the demo raised an error');
    world.tick(seconds);
    await turn();
    const before = process.cpuUsage();
    runtime.step(seconds);
    const { user, system } = process.cpuUsage(before);
    await turn();
    return (user + system) / 1000;
  }

  do await step(1 / 60);
  while (!lua('return game.status == "online" and game.world:isReady()'));
  return {
    world,
    runtime,
    lua,
    step,
    addPlayer(map: string, at: Point): EntityModule.Entity {
      const entity = new Entity(world.newId(), 'player', 'player', at);
      world.zones.get(map)?.entities.add(entity);
      return entity;
    },
    async close(): Promise<void> {
      runtime.dispose();
      await close();
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
