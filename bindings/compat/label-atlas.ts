import { Texture } from '../../core/render/texture.ts';
import { LabelAtlas } from '../../core/text/label-atlas.ts';
import { setCharMap, setCharMapFile } from '../../core/text/label-fonts.ts';
import { cellArguments } from '../text/label.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const texture = t.object(Texture);

/** The size of a cell is in points. */
function setCells(
  label: LabelAtlas,
  text: string,
  image: string | Texture,
  width: number,
  height: number,
  first: number,
): boolean {
  const { contentScale } = label.engine.view;
  return setCharMap(Object.assign(label, { text }), image, width * contentScale, height * contentScale, first);
}

const setPlist = (label: LabelAtlas, text: string, plist: string): boolean =>
  setCharMapFile(Object.assign(label, { text }), plist);

function create({ engine }: Binder, setUp: (label: LabelAtlas) => boolean): LabelAtlas | undefined {
  const label = engine.pool.hold(new LabelAtlas(engine));
  return setUp(label) ? label : undefined;
}

function setTexture(label: LabelAtlas, image: Texture): void {
  const { charMap, fontSize } = label;
  if (charMap)
    setCells(label, label.text, image, Math.round(charMap.cellAdvance * fontSize), fontSize, charMap.firstCode);
}

const labelAtlasClass = defineClass(
  'cc.LabelAtlas',
  LabelAtlas,
  'cc.Label',
  'The older label of a char map, anchored at its lower left.',
)
  .query(
    'initWithString',
    'Sets the text and the plist of a char map, and returns whether it could.',
    [t.string, t.string],
    t.boolean,
    setPlist,
  )
  .mutates()
  .property('QuadsToDraw', 'How many cells are drawn.', t.integer, 'shownCells')
  .query('getTexture', 'The image.', [], t.optional(texture), (self) => self.charMap?.pages.get(0)?.texture)
  .method('setTexture', 'Changes the image, and keeps the cells.', [texture], setTexture)
  .inert('updateAtlasValues', 'The cells always follow the text.');

for (const image of [t.string, texture] as Codec<string | Texture>[]) {
  labelAtlasClass
    .query(
      'initWithString',
      'Sets the text, an image, the size of a cell and the first code.',
      [t.string, image, ...cellArguments],
      t.boolean,
      setCells,
    )
    .mutates();
}

for (const name of ['create', '_create']) {
  labelAtlasClass
    .constructs(name, 'With no image yet.', [], (lua) => new LabelAtlas(lua.engine))
    .constructs(
      name,
      'From text and the plist of a char map; nil for a bad file.',
      [t.string, t.string],
      (lua, text, plist) => create(lua, (label) => setPlist(label, text, plist)),
    )
    .constructs(
      name,
      'From text, an image, the size of a cell in points and the code of the first character; nil for a bad image.',
      [t.string, t.string, ...cellArguments],
      (lua, text, file, width, height, first) =>
        create(lua, (label) => setCells(label, text, file, width, height, first)),
    );
}

export const labelAtlasClasses = [labelAtlasClass];
