/** A* across a maze beside the `pathfinding` package, and a frame of the demo with a crowd in view. */

import PF from 'pathfinding';
import { NavGrid } from '../core/world/nav-grid.ts';
import { Polyline } from '../core/world/polyline.ts';
import { demoRig, draws } from './support/demo.ts';
import { median, printTable, timeInTurns, verdict } from './support/measure.ts';

const SIDE = 512;
const CROWD = 100;
const FRAMES = 600;
const BARS = { ms: 8, drawCalls: 20 };

/** Corridors one cell wide, dug depth first: 1 is a wall. */
function digMaze(): number[][] {
  const random = draws();
  const maze = Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => 1));
  const trail = [[0, 0]];
  maze[0][0] = 0;
  while (trail.length > 0) {
    const [x, y] = trail[trail.length - 1];
    const ways = [
      [2, 0],
      [-2, 0],
      [0, 2],
      [0, -2],
    ].filter(([dx, dy]) => maze[y + dy]?.[x + dx] === 1);
    if (ways.length === 0) trail.pop();
    else {
      const [dx, dy] = ways[Math.floor(random() * ways.length)];
      maze[y + dy / 2][x + dx / 2] = maze[y + dy][x + dx] = 0;
      trail.push([x + dx, y + dy]);
    }
  }
  return maze;
}

function search(): void {
  const [maze, end, rounds] = [digMaze(), SIDE - 2, 9];
  const grid = new NavGrid(SIDE, SIDE);
  maze.forEach((row, y) => row.forEach((wall, x) => grid.setOpen(x, y, !wall)));
  // A search spoils one of their grids. They are made beforehand, so that only the search is timed.
  const theirs = Array.from({ length: rounds + 1 }, () => new PF.Grid(maze));
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const lengths = { ours: 0, theirs: 0 };
  const times = timeInTurns(
    {
      ours: () => (lengths.ours = new Polyline(grid.findCells({ x: 0, y: 0 }, { x: end, y: end }) ?? []).length),
      theirs: () => (lengths.theirs = finder.findPath(0, 0, end, end, theirs.pop() as PF.Grid).length - 1),
    },
    rounds,
  );
  if (lengths.ours !== lengths.theirs) throw new Error(`the paths differ: ${JSON.stringify(lengths)}`);
  printTable([
    [`A* across a ${SIDE}x${SIDE} maze (${lengths.ours} steps)`, 'ms', 'against pathfinding', 'no slower'],
    ['NavGrid', times.ours.toFixed(1), (times.ours / times.theirs).toFixed(2), verdict(times.ours <= times.theirs)],
    ['pathfinding', times.theirs.toFixed(1), '1.00'],
  ]);
}

/** Each of the crowd is a named player who is sent a new path every second, and the hero walks among them. */
async function crowd(): Promise<void> {
  const rig = await demoRig();
  const random = draws();
  const zone = rig.world.zones.get('village');
  const spot = (): { x: number; y: number } => ({ x: 450 + 500 * random(), y: 440 + 130 * random() });
  const walkers = Array.from({ length: CROWD }, () => rig.addPlayer('village', spot()));
  const [times, drawCalls]: number[][] = [[], []];
  for (let frame = 0; frame < 2 * FRAMES; frame++) {
    walkers.forEach(
      (walker, i) => i % 60 === frame % 60 && walker.setOut(zone?.grid.findPath(walker.point, spot()), 120),
    );
    if (frame % 60 === 0) rig.lua(`game.hero:interrupt({ type = "move", x = ${frame % 120 ? 640 : 800}, y = 504 })`);
    times.push(await rig.step(1 / 60));
    drawCalls.push(rig.runtime.stats().drawCalls);
  }
  const inView = rig.lua(`local count = 0
    for _, entity in game.world:each() do
      local point = entity.node:convertToWorldSpaceAR(cc.p(0, 0))
      count = count + (cc.rectContainsPoint(cc.rect(0, 0, scene.size.width, scene.size.height), point) and 1 or 0)
    end
    return count`);
  await rig.close();
  const timed = times.slice(FRAMES).sort((a, b) => a - b);
  const [mean, calls] = [timed.reduce((sum, ms) => sum + ms) / FRAMES, Math.max(...drawCalls.slice(FRAMES))];
  printTable([
    [`The demo on fengari, ${String(inView)} entities in view`, 'value', 'bar'],
    ['CPU ms a frame, mean', mean.toFixed(2), `under ${BARS.ms}: ${verdict(mean < BARS.ms)}`],
    ['CPU ms a frame, median', median(timed).toFixed(2)],
    ['CPU ms a frame, 99th percentile', timed[Math.floor(0.99 * FRAMES)].toFixed(2)],
    ['draw calls, most', calls, `at most ${BARS.drawCalls}: ${verdict(calls <= BARS.drawCalls)}`],
  ]);
}

await crowd();
console.log();
search();
