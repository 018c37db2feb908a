import { test } from 'vitest';
import { CREATE, filesOf, skeleton } from '../core/spine/skeletons.js';
import { useBrowser } from '../support/browser.js';
import { expectPixels } from '../support/drawing.js';
import { png } from '../support/files.js';

const { open } = useBrowser();

test('each blend mode and the two-colour tint give their colours', async () => {
  const fields = [
    {},
    { blend: 'additive' },
    { blend: 'multiply' },
    { blend: 'screen' },
    { color: '0000ffff', dark: 'ff0000' },
  ];
  const slots = fields.map((own, i) => ({ name: `${i}`, bone: 'root', attachment: 'a', ...own }));
  const squares = slots.map(({ name }, i) => [name, { a: { x: 20 + 40 * i, y: 100, width: 30, height: 30 } }]);
  const game = await open(
    `scene:addChild(cc.LayerColor:create(cc.c4b(100, 100, 100, 255))):addChild(${CREATE}:setTwoColorTint(true))`,
    {
      ...filesOf(skeleton({ slots, skins: { default: Object.fromEntries(squares) } })),
      'res/hero.png': png(64, 64, [51, 51, 51]),
    },
  );
  const grey = (level) => [level, level, level];
  const colors = [grey(51), grey(151), grey(20), grey(131), [204, 0, 51]];
  expectPixels(
    await game.look(),
    colors.map((color, i) => [20 + 40 * i, 100, color]),
  );
});
