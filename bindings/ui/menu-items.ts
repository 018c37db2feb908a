import { WIDGET_STATES } from '../../core/ui/widget.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { Node } from '../../core/scene/node.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { setCharMap } from '../../core/text/label-fonts.ts';
import { Label } from '../../core/text/label.ts';
import { MenuFont, MenuItem, MenuItemLabel, MenuItemSprite, MenuItemToggle } from '../../core/ui/menu/menu-item.ts';
import { cellArguments, createLabel } from '../text/label.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageName } from './common.ts';

const item = t.object(MenuItem);
const node = t.object(Node);
const maybeNode = t.optional(node);

export function setTapHandler(owner: MenuItem, handler: Callback<[number, MenuItem], undefined>): void {
  const call = handler.ownedBy(owner, 'tap');
  owner.onActivate = (chosen) => call(chosen.tag, chosen);
}

const itemClass = defineClass('cc.MenuItem', MenuItem, 'cc.Node', 'Something to choose in a menu.')
  .constructs('create', 'An item that shows nothing.', [], (lua) => new MenuItem(lua.engine))
  .property('Enabled', 'Whether it can be chosen.', t.boolean, 'enabled')
  .getter('Selected', 'Whether a finger is on it.', t.boolean, 'selected')
  .method('selected', 'Makes it look pressed.', [], (self) => (self.selected = true))
  .method('unselected', 'Undoes that.', [], (self) => (self.selected = false))
  .method('activate', 'Chooses it, as a tap does.', [], (self) => self.activate())
  .query('rect', "Its unscaled box in the parent's space.", [], t.rect, (self) => self.rect)
  .pure()
  .method(
    'registerScriptTapHandler',
    'Calls back with the tag and the item when it is chosen.',
    [t.callback([t.integer, item])],
    setTapHandler,
  )
  .method('unregisterScriptTapHandler', 'Drops that callback.', [], (self, lua) => lua.disown(self, 'tap'));

function textOf({ label }: MenuItemLabel): Label {
  if (label instanceof Label) return label;
  throw new Error('this menu item does not show a label');
}

function editText(owner: MenuItemLabel, change: Partial<Pick<Label, 'text' | 'fontName' | 'fontSize'>>): void {
  Object.assign(textOf(owner), change);
  owner.fitLabel();
}

/** The pool ends an item that is left half built because it refused a node. */
function createLabelItem({ engine }: Binder, label: Node): MenuItemLabel {
  return Object.assign(engine.pool.hold(new MenuItemLabel(engine)), { label });
}

const labelItemClass = defineClass('cc.MenuItemLabel', MenuItemLabel, 'cc.MenuItem', 'An item that shows a label.')
  .constructs('create', 'From a label, or any node.', [node], createLabelItem)
  .property('Label', 'The node shown.', maybeNode, 'label')
  .property('DisabledColor', 'Its colour while disabled.', t.color3, 'disabledColor')
  .method('setString', 'Sets the text, and takes its size.', [t.string], (self, text) => editText(self, { text }))
  .query('getString', 'The text.', [], t.string, (self) => textOf(self).text);

const font = ({ engine }: Binder): MenuFont => engine.service(MenuFont);

const fontItemClass = defineClass('cc.MenuItemFont', MenuItemLabel, 'cc.MenuItemLabel', 'An item of plain text.')
  .constructs('create', 'From a text.', [t.string], (lua, text) =>
    createLabelItem(lua, Object.assign(new Label(lua.engine), font(lua), { text })),
  )
  .static(
    'setFontName',
    'Sets the font of new items.',
    [t.string],
    t.none,
    (lua, name) => void (font(lua).fontName = name),
  )
  .static('getFontName', 'The font of new items.', [], t.string, (lua) => font(lua).fontName)
  .pure()
  .static('setFontSize', 'Sets their font size.', [t.integer], t.none, (lua, size) => void (font(lua).fontSize = size))
  .static('getFontSize', 'Their font size.', [], t.integer, (lua) => font(lua).fontSize)
  .pure()
  .method('setFontNameObj', "Sets this item's font.", [t.string], (self, fontName) => editText(self, { fontName }))
  .query('getFontNameObj', "This item's font.", [], t.string, (self) => textOf(self).fontName)
  .method('setFontSizeObj', 'Sets its font size.', [t.integer], (self, fontSize) => editText(self, { fontSize }))
  .query('getFontSizeObj', 'Its font size.', [], t.integer, (self) => textOf(self).fontSize);

const atlasItemClass = defineClass(
  'cc.MenuItemAtlasFont',
  MenuItemLabel,
  'cc.MenuItemLabel',
  'An item of text from an image of equal cells.',
).constructs(
  'create',
  "From a text, an image, a cell's width and height, and the first character's code; nil for a bad image.",
  [t.string, t.string, ...cellArguments],
  (lua, text, image, width, height, first) => {
    const label = createLabel(lua, text, (made) => setCharMap(made, image, width, height, first));
    return label && createLabelItem(lua, label);
  },
);

function createSpriteItem({ engine }: Binder, normal?: Node, pressed?: Node, disabled?: Node): MenuItemSprite {
  const made = engine.pool.hold(new MenuItemSprite(engine));
  made.setImage('normal', normal);
  made.setImage('pressed', pressed);
  made.setImage('disabled', disabled);
  return made;
}

function spriteOf({ engine }: Binder, file: string): Sprite | undefined {
  const frame = file === '' ? undefined : engine.service(SpriteFrameCache).forFile(file);
  return frame && new Sprite(engine, frame);
}

const spriteItemClass = defineClass(
  'cc.MenuItemSprite',
  MenuItemSprite,
  'cc.MenuItem',
  'An item that shows one of three nodes.',
).constructs(
  'create',
  'From normal, selected and disabled nodes.',
  [maybeNode, maybeNode, maybeNode],
  createSpriteItem,
);

const imageItemClass = defineClass(
  'cc.MenuItemImage',
  MenuItemSprite,
  'cc.MenuItemSprite',
  'An item that shows one of three images.',
).constructs(
  'create',
  'From normal, selected and disabled image files.',
  [imageName, imageName, imageName],
  (lua, normal, pressed, disabled) =>
    createSpriteItem(lua, ...[normal, pressed, disabled].map((file) => spriteOf(lua, file))),
);

for (const [name, state] of Object.entries({ Normal: 'normal', Selected: 'pressed', Disabled: 'disabled' } as const)) {
  spriteItemClass
    .method(`set${name}Image`, `Sets the ${state} node.`, [maybeNode], (self, image) => self.setImage(state, image))
    .query(`get${name}Image`, `The ${state} node, if any.`, [], maybeNode, (self) => self.image(state));
  imageItemClass.method(`set${name}SpriteFrame`, `Sets the ${state} image.`, [t.object(SpriteFrame)], (self, frame) =>
    self.setImage(state, new Sprite(self.engine, frame)),
  );
}

const toggleClass = defineClass(
  'cc.MenuItemToggle',
  MenuItemToggle,
  'cc.MenuItem',
  'An item that cycles through others.',
)
  .constructs('create', 'From the items to show in turn.', [t.rest(item)], ({ engine }, items) =>
    Object.assign(engine.pool.hold(new MenuItemToggle(engine)), { items }),
  )
  .method('addSubItem', 'Adds an item to the cycle.', [item], (self, added) => (self.items = [...self.items, added]))
  .property('SubItems', 'The items of the cycle.', t.list(item), 'items')
  .property('SelectedIndex', 'Which is shown, from 0.', t.integer, 'currentIndex')
  .getter('SelectedItem', 'The item shown.', t.optional(item), 'current');

const callback = t.optional(t.callback([item]));

/** What the `init` methods take last: a function to call with the item when it is chosen. */
function listenTo(self: MenuItem, handler: Callback<[MenuItem], undefined> | undefined): true {
  if (handler) self.onActivate = handler.ownedBy(self, 'activate');
  return true;
}

function setImages(self: MenuItemSprite, images: readonly (Node | undefined)[]): MenuItemSprite {
  WIDGET_STATES.forEach((state, index) => self.setImage(state, images[index]));
  return self;
}

labelItemClass
  .query('initWithLabel', 'Sets the label and the callback.', [node, callback], t.boolean, (self, label, handler) =>
    listenTo(Object.assign(self, { label }), handler),
  )
  .mutates();
fontItemClass
  .query(
    'initWithString',
    'Sets the text and the callback.',
    [t.string, callback],
    t.boolean,
    (self, text, handler, lua) =>
      listenTo(Object.assign(self, { label: Object.assign(new Label(self.engine, text), font(lua)) }), handler),
  )
  .mutates();
atlasItemClass
  .query(
    'initWithString',
    'Sets the text, an image, the size of a cell, the code of the first character and the callback.',
    [t.string, t.string, t.integer, t.integer, t.integer, callback],
    t.boolean,
    (self, text, file, width, height, first, handler) => {
      const label = self.engine.pool.hold(new Label(self.engine, text));
      return setCharMap(label, file, width, height, first) && listenTo(Object.assign(self, { label }), handler);
    },
  )
  .mutates();
spriteItemClass
  .query(
    'initWithNormalSprite',
    'Sets the three nodes and the callback.',
    [maybeNode, maybeNode, maybeNode, callback],
    t.boolean,
    (self, normal, pressed, disabled, handler) => listenTo(setImages(self, [normal, pressed, disabled]), handler),
  )
  .mutates();
imageItemClass
  .query(
    'initWithNormalImage',
    'Sets the three images and the callback.',
    [t.string, t.string, t.string, callback],
    t.boolean,
    (self, normal, pressed, disabled, handler, lua) =>
      listenTo(
        setImages(
          self,
          [normal, pressed, disabled].map((file) => spriteOf(lua, file)),
        ),
        handler,
      ),
  )
  .mutates();
toggleClass
  .query('initWithItem', 'Adds an item to show.', [item], t.boolean, (self, first) =>
    Boolean((self.items = [...self.items, first])),
  )
  .mutates();
for (const declared of [labelItemClass, fontItemClass, atlasItemClass]) {
  declared.constructs('new', 'An empty item, for its init method.', [], (lua) => new MenuItemLabel(lua.engine));
}

export const menuItemClasses = [
  itemClass,
  labelItemClass,
  fontItemClass,
  atlasItemClass,
  spriteItemClass,
  imageItemClass,
  toggleClass,
];
