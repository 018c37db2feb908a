/** The cost of scrolling a table of 100,000 rows beside one of 100, and of loading each. Headless, through Lua. */

import { createRuntime } from '../host/node/index.ts';
import { printTable, timeInTurns, verdict } from './support/measure.ts';

const [SHORT, LONG] = [100, 100_000];
const FRAMES = 600;
/** The finger goes this far each frame, and turns round after `LEG` frames, which keeps it within the short table. */
const [STRIDE, LEG] = [40, 50];
/** The long table may cost this many times the short one. */
const BAR = 1.2;

const main = (rows: number): string => `
  local scene = cc.Scene:create()
  cc.Director:getInstance():runWithScene(scene)
  view, filled = cc.TableView:create(cc.size(400, 600)):setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN), 0
  view:registerScriptHandler(function() return ${rows} end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
  view:registerScriptHandler(function(_, row) return 400, 40 + row % 3 * 10 end, cc.TABLECELL_SIZE_FOR_INDEX)
  view:registerScriptHandler(function(_, row)
    local cell = view:dequeueCell()
    if not cell then
      cell = cc.TableViewCell:create():addChild(cc.LayerColor:create(cc.c4b(40, 40, 80, 255), 400, 38))
      cell.label = cc.Label:createWithSystemFont("", "Arial", 20):setPosition(200, 20)
      cell:addChild(cell.label)
    end
    cell.label:setString(("Row %06d"):format(row))
    filled = filled + 1
    return cell
  end, cc.TABLECELL_AT_INDEX)
  scene:addChild(view)
  function reload()
    view:reloadData():setContentOffset(cc.p(0, view:minContainerOffset().y / 2))
  end
  reload()`;

async function table(rows: number): Promise<Record<'scroll' | 'reload' | 'dispose', () => void> & { nodes(): number }> {
  const runtime = await createRuntime({ project: { 'src/main.lua': main(rows) } });
  runtime.step(1 / 60);
  const touch = (phase: 'began' | 'moved' | 'ended', y: number): void => {
    runtime.engine.input.touch(phase, 0, { x: 200, y });
    runtime.step(1 / 60);
  };
  const scroll = (): void => {
    runtime.evaluate('filled = 0');
    let y = 300;
    touch('began', y);
    for (let frame = 0; frame < FRAMES; frame++) touch('moved', (y += Math.floor(frame / LEG) % 2 ? -STRIDE : STRIDE));
    touch('ended', y);
    if (Number(runtime.evaluate('return filled')) < FRAMES / 2) throw new Error(`${rows} rows did not scroll`);
  };
  return {
    scroll,
    reload: () => void runtime.call('reload'),
    nodes: () => runtime.stats().nodes,
    dispose: () => runtime.dispose(),
  };
}

const [short, long] = [await table(SHORT), await table(LONG)];
const scrolls = timeInTurns({ short: short.scroll, long: long.scroll }, 15);
const reloads = timeInTurns({ short: short.reload, long: long.reload }, 3);
const ratio = scrolls.long / scrolls.short;
const perFrame = (ms: number): string => ((1000 * ms) / FRAMES).toFixed(0);
printTable([
  ['TableView rows', 'nodes', 'reload, ms', 'scrolling, us a frame', 'relative', `bar: ${BAR}x`],
  [SHORT, short.nodes(), reloads.short.toFixed(1), perFrame(scrolls.short), '1.00x'],
  [LONG, long.nodes(), reloads.long.toFixed(1), perFrame(scrolls.long), `${ratio.toFixed(2)}x`, verdict(ratio <= BAR)],
]);
short.dispose();
long.dispose();
