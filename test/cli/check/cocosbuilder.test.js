import { expect, onTestFinished, test } from 'vitest';
import { checkProject } from '../../../cli/check/check.ts';
import { openWholeEngine } from '../../../cli/common/whole-engine.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { ccbi, node } from '../../core/cocosbuilder/ccbi.js';
import { atlas } from '../../support/assets.js';
import { png } from '../../support/files.js';

test('check finds what a ccbi file lacks, a damaged one and a missing one', async () => {
  const blank = await openWholeEngine();
  onTestFinished(() => blank.dispose());
  const keyframes = ['ok', 'lost'].map((name) => [0, ['ui.plist', name]]);
  const root = node('CCSprite', { displayFrame: ['frame', '', 'ui.png'] }, [
    node('CCSprite', { displayFrame: ['frame', 'gone.plist', 'a'] }, [], {
      tracks: { 0: { displayFrame: ['frame', ...keyframes] } },
    }),
    node('CCLabelBMFont', { fntFile: ['fnt', 'gone.fnt'], string: ['text', 'not a file.png'] }),
    node('CCLabelTTF', { fontName: ['font', 'gone.ttf'] }),
    ...['gone.ccb', 'cut.ccb'].map((name) => node('CCBFile', { ccbFile: ['file', name] })),
  ]);
  const main = ccbi(root, { timelines: [{ name: 'Ring', duration: 1, sounds: [[0, 'gone.wav']] }] });
  const project = new MemoryProject({
    'src/main.lua':
      'CCBReaderLoad("main.ccbi", cc.CCBProxy:create()) CCBReaderLoad("other.ccbi", cc.CCBProxy:create())',
    'res/main.ccbi': main,
    'res/cut.ccbi': main.subarray(0, 100),
    'res/ui.png': png(8, 8),
    'res/ui.plist': atlas('ui.png', { ok: { rect: [0, 0, 4, 4] } }),
  });
  expect(checkProject(project, blank.lua).map(({ path, message }) => `${path}: ${message}`)).toEqual([
    'res/cut.ccbi: this cannot be loaded: it is truncated: it ends after 100 bytes',
    ...['gone.plist', 'lost', 'gone.fnt', 'gone.ttf', 'gone.ccbi', 'gone.wav'].map(
      (name) => `res/main.ccbi: there is no file or sprite frame "${name}", which this document uses`,
    ),
    'src/main.lua: there is no file or sprite frame "other.ccbi"',
  ]);
});
