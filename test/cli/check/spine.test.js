import { expect, onTestFinished, test } from 'vitest';
import { checkProject } from '../../../cli/check/check.ts';
import { openWholeEngine } from '../../../cli/common/whole-engine.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { binaryOf } from '../../core/spine/binary.js';
import { ATLAS, atlasOf, CREATE, filesOf, skeleton, SQUARE } from '../../core/spine/skeletons.js';

test("check finds a skeleton's missing atlas, region and image, and its damaged files", async () => {
  const blank = await openWholeEngine();
  onTestFinished(() => blank.dispose());
  const lonely = skeleton({ skins: { default: { hand: { sword: SQUARE } } } });
  const project = new MemoryProject({
    'src/main.lua': `${CREATE}:setAnimation(0, "walk", true)
      sp.SkeletonAnimation:create("gone.json", "gone.atlas")`,
    ...filesOf(skeleton()),
    'res/shares-an-atlas.json': JSON.stringify(skeleton()),
    'res/settings.json': '{ "bones": 3 }',
    'res/lonely.skel': binaryOf(lonely, '3.8.99'),
    'res/stale.json': JSON.stringify(lonely),
    'res/stale.atlas': ATLAS,
    'res/blank.atlas': atlasOf({}, 'blank.png'),
    'res/cut.json': JSON.stringify(skeleton()).slice(0, 80),
  });
  expect(
    checkProject(project, blank.lua).map(({ path, line, level, message }) => `${path}:${line}: ${level}: ${message}`),
  ).toEqual([
    'res/blank.atlas:1: warning: there is no image "res/blank.png" for this atlas',
    expect.stringContaining('res/cut.json:1: warning: this cannot be loaded: it is damaged or truncated'),
    'res/lonely.skel:1: warning: there is no atlas "res/lonely.atlas" for this skeleton, and no other has its regions',
    'res/stale.json:1: warning: res/stale.atlas has no region "sword"',
    'src/main.lua:2: error: there is no file or sprite frame "gone.json"',
    'src/main.lua:2: error: there is no file or sprite frame "gone.atlas"',
  ]);
});
