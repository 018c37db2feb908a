import { Label } from '../../core/text/label.ts';
import { Layout } from '../../core/ui/layout/layout.ts';
import type { ImageKind } from '../../core/ui/widget-image.ts';
import { DOCKS, TabControl, TabHeader } from '../../core/ui/tab-control.ts';
import { delegateProperties } from '../members.ts';
import { byteColor } from '../text/codecs.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { fiveImages, loadAll } from './check-buttons.ts';
import { imageKind, imageName, listen } from './common.ts';

const { integer, number } = t;
const header = t.object(TabHeader);
const panel = t.object(Layout);
const selectionHandler = t.callback([integer, t.enumeration('tab event', ['changed'])]);

function createHeader(lua: Binder, title: string, images: readonly string[], kind: ImageKind): TabHeader {
  const made = loadAll(new TabHeader(lua.engine), images, kind);
  made.title.text = title;
  return made;
}

const headerClass = defineClass('ccui.TabHeader', TabHeader, 'ccui.AbstractCheckButton', 'The button of a tab.')
  .constructs(
    'create',
    'From a title, and images of the box and the mark.',
    [t.optional(t.string, ''), imageName, imageName, imageKind],
    (lua, title, box, mark, kind) => createHeader(lua, title, [box, '', mark], kind),
  )
  .constructs('create', 'From a title and five images.', [t.string, ...fiveImages], (lua, title, a, b, c, d, e, kind) =>
    createHeader(lua, title, [a, b, c, d, e], kind),
  )
  .getter('IndexInTabControl', 'Its index, from 0; -1 outside a control.', integer, 'index')
  .getter('TitleRenderer', "The title's label.", t.object(Label), 'title');

const title = delegateProperties(headerClass, (self) => self.title);
title('TitleText', 'The title.', t.string, 'text');
title('TitleColor', 'Its colour.', byteColor, 'textColor');
title('TitleFontName', 'Its font: a font file or a system font.', t.string, 'fontName');
title('TitleFontSize', 'Its font size.', number, 'fontSize');

const controlClass = defineClass('ccui.TabControl', TabControl, 'ccui.Widget', 'Headers that each show a panel.')
  .constructs('create', 'One with no tabs.', [], (lua) => new TabControl(lua.engine))
  .method('insertTab', 'Inserts a tab at an index, from 0.', [integer, header, panel], (self, at, top, body) =>
    self.insert(top, body, at),
  )
  .method('removeTab', 'Removes the tab at an index.', [integer], (self, at) =>
    self.tabs[at]?.header.removeFromParent(),
  )
  .query('getTabCount', 'The number of tabs.', [], integer, (self) => self.tabs.length)
  .query('getTabHeader', 'The header at an index.', [integer], t.optional(header), (self, at) => self.tabs[at]?.header)
  .query('getTabContainer', 'The panel at an index.', [integer], t.optional(panel), (self, at) => self.tabs[at]?.panel)
  .query('indexOfTabHeader', "A header's index, or -1.", [header], integer, (self, which) => self.indexOf(which))
  .pure()
  .getter('SelectedTabIndex', 'The index of the tab shown, or -1.', integer, 'selectedIndex')
  .method('setSelectTab', 'Shows the tab at an index, and calls back.', [integer], (self, at) => self.select(at))
  .method('setSelectTab', 'The same, by its header.', [header], (self, which) => self.select(self.indexOf(which)))
  .method('setTabChangedEventListener', 'Calls back with the index, and 0.', [selectionHandler], (self, handler) =>
    listen(self, 'onSelect', handler),
  )
  .method('ignoreHeadersTextureSize', "Stretches the headers' images.", [t.boolean], (self, stretches) =>
    self.restyle({ stretches }),
  )
  .query('isIgnoreHeadersTextureSize', 'Whether it does.', [], t.boolean, (self) => self.style.stretches);

const style = delegateProperties(
  controlClass,
  (self) => self.style,
  (self, change) => self.restyle(change),
);
style(
  'HeaderDockPlace',
  "The headers' side: 0 top, 1 left, 2 bottom or 3 right.",
  t.enumeration('dock', DOCKS),
  'dock',
);
style('HeaderWidth', 'The width of each header.', number, 'width');
style('HeaderHeight', 'Its height.', number, 'height');
style('HeaderSelectedZoom', 'How much the selected one scales up.', number, 'zoom');

export const tabClasses = [headerClass, controlClass];
