import { ImageView } from '../../core/ui/image-view.ts';
import { LoadingBar } from '../../core/ui/loading-bar.ts';
import type { ImageKind, WidgetImage } from '../../core/ui/widget-image.ts';
import type { Scale9Widget } from '../../core/ui/scale9-widget.ts';
import { delegateProperties } from '../members.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, imageName, imageSource } from './common.ts';

type SingleImageWidget = Scale9Widget & { readonly image: WidgetImage };

function load<T extends SingleImageWidget>(widget: T, name: string, kind: ImageKind): T {
  widget.load(widget.image, name, kind);
  return widget;
}

function withImage<T extends SingleImageWidget>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  const property = delegateProperties<T, Scale9Widget>(declaration, (self) => self);
  property('Scale9Enabled', 'Whether the image is nine-sliced to the size that is set.', t.boolean, 'sliced');
  property('CapInsets', 'The part of the image that stretches.', t.rect, 'capInsets');
  return declaration
    .method(
      'loadTexture',
      'Shows an image; an empty name or one that cannot be found changes nothing.',
      [imageName, imageKind],
      load,
    )
    .query('getRenderFile', 'Where the image came from.', [], imageSource, (self) => self.image.source);
}

export const imageViewClass = withImage(defineClass('ccui.ImageView', ImageView, 'ccui.Widget', 'An image.'))
  .constructs('create', 'From an image, if one is given.', [imageName, imageKind], (lua, name, kind) =>
    load(new ImageView(lua.engine), name, kind),
  )
  .query('init', 'As loadTexture.', [imageName, imageKind], t.boolean, (self, name, kind) =>
    Boolean(load(self, name, kind)),
  )
  .mutates()
  .method('setTextureRect', 'Shows part of the texture.', [t.rect], (self, rect) => self.setTextureRect(rect));
delegateProperties(imageViewClass, (self) => self.image)('BlendFunc', 'How it mixes with the scene.', t.blend, 'blend');

const percent = t.optional(t.number);
const origin = t.enumeration('ccui.LoadingBarDirection', ['left', 'right']);

function createBar(bar: LoadingBar, name: string, kind: ImageKind, filled = 0): LoadingBar {
  return Object.assign(load(bar, name, kind), { percent: filled });
}

export const loadingBarClass = withImage(
  defineClass('ccui.LoadingBar', LoadingBar, 'ccui.Widget', 'An image that shows a percentage of itself.'),
)
  .constructs('create', 'A full bar with no image.', [], (lua) => new LoadingBar(lua.engine))
  .constructs(
    'create',
    'From an image file and a percentage, by default 0.',
    [t.string, percent],
    (lua, name, filled) => createBar(new LoadingBar(lua.engine), name, 'file', filled),
  )
  .constructs(
    'create',
    'From an image, its kind and a percentage.',
    [t.string, imageKind, t.number],
    (lua, name, kind, filled) => createBar(new LoadingBar(lua.engine), name, kind, filled),
  )
  .property('Percent', 'From 0 to 100.', t.number, 'percent')
  .property('Direction', 'The side that it fills from.', origin, 'origin');
