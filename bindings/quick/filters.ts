import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { messageOf } from '../../core/errors.ts';
import { FILTER_EFFECTS } from '../../core/quick/filter-effects.ts';
import { CustomFilter, Filter, FilteredSprite, StockFilter } from '../../core/quick/filtered-sprite.ts';
import { Texture } from '../../core/render/texture.ts';
import { ArgumentError } from '../../vm/errors.ts';
import { fromFile, named } from '../scene/sprite.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const filter = t.object(Filter);
const numbers = t.rest(t.number);
const maybeRect = t.optional(t.rect);

function stockFilterClass([name, effect]: [string, { doc: string }]): Declaration {
  return defineClass(`cc.${name}Filter`, StockFilter, 'cc.Filter', effect.doc)
    .constructs(
      'create',
      'With its parameters, or their usual values.',
      [numbers],
      (_, values) => new StockFilter(name, values),
    )
    .method(
      'setParameter',
      'Sets them, for the sprites that are given the filter later.',
      [numbers],
      (self, values) => (self.values = values),
    );
}

function configure(custom: CustomFilter, json: string): CustomFilter {
  try {
    custom.settings = { ...(JSON.parse(json) as object) };
  } catch (error) {
    throw new ArgumentError(1, `JSON expected: ${messageOf(error)}`);
  }
  return custom;
}

const showing = ({ engine }: Binder, frame: SpriteFrame | undefined): FilteredSprite | undefined =>
  frame && new FilteredSprite(engine, frame);

function spriteClass(name: string): Declaration {
  return defineClass(name, FilteredSprite, 'cc.FilteredSprite', 'A sprite with any number of filters.')
    .constructs('create', 'With no image.', [], ({ engine }) => new FilteredSprite(engine))
    .constructs('create', 'From an image file, or part of it.', [t.string, maybeRect], (lua, file, rect) =>
      showing(lua, fromFile(lua.engine, file, rect)),
    )
    .constructs(
      'createWithTexture',
      'From a texture, or part of it.',
      [t.object(Texture), maybeRect],
      (lua, texture, rect) => showing(lua, new SpriteFrame(texture, rect && { rect })),
    )
    .constructs('createWithSpriteFrame', 'From a frame.', [t.optional(t.object(SpriteFrame))], showing)
    .constructs('createWithSpriteFrameName', 'From a cached frame.', [t.string], (lua, frame) =>
      showing(lua, named(lua.engine, frame)),
    );
}

export const filterBindings = [
  defineClass('cc.Filter', Filter, 'cc.Ref', 'An effect for a cc.FilteredSprite.'),
  ...Object.entries(FILTER_EFFECTS).map(stockFilterClass),

  defineClass('cc.CustomFilter', CustomFilter, 'cc.Filter', "A shader of the game's own.")
    .constructs(
      'create',
      'From JSON with the files vert and frag, and a value for each uniform.',
      [t.optional(t.string, '{}')],
      (_, json) => configure(new CustomFilter(), json),
    )
    .method('setParameter', 'Sets that JSON.', [t.string], configure),

  defineClass('cc.FilteredSprite', FilteredSprite, 'cc.Sprite', 'A sprite that is drawn through filters.')
    .property('Filters', 'Its filters, in the order in which they apply.', t.list(filter), 'filters')
    .method('setFilter', 'Sets one filter in place of any others.', [filter], (self, one) => (self.filters = [one]))
    .query(
      'getFilter',
      'The filter at an index, from 0.',
      [t.optional(t.integer, 0)],
      t.optional(filter),
      (self, index) => self.filters[index],
    )
    .method('clearFilter', 'Removes all.', [], (self) => (self.filters = [])),
  spriteClass('cc.FilteredSpriteWithOne'),
  spriteClass('cc.FilteredSpriteWithMulti'),
];
