import type { Size } from '../../core/math/geometry.ts';
import { type LayoutType, LAYOUT_TYPES, Layout } from '../../core/ui/layout/layout.ts';
import {
  GRAVITIES,
  LayoutParameter,
  LinearLayoutParameter,
  type Margin,
  RELATIVE_ALIGNS,
  type RelativeAlign,
  RelativeLayoutParameter,
} from '../../core/ui/layout/layout-parameter.ts';
import { NO_IMAGE } from '../../core/ui/widget-image.ts';
import { delegateProperties } from '../members.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, imageSource } from './common.ts';

const NO_SIZE: Size = { width: 0, height: 0 };

function layOutNow(layout: Layout): void {
  layout.requestLayout();
  layout.layOut();
}

const layoutClass = defineClass('ccui.Layout', Layout, 'ccui.Widget', 'A panel that can paint, clip and place widgets.')
  .constructs('create', 'An empty panel, placed by its corner.', [], (lua) => new Layout(lua.engine))
  .property('LayoutType', 'How it places its widgets.', t.enumeration('ccui.LayoutType', LAYOUT_TYPES), 'layoutType')
  .method('requestDoLayout', 'Has it place them before it is next drawn.', [], (self) => self.requestLayout())
  .method('forceDoLayout', 'Places them now.', [], layOutNow)
  .method('doLayout', 'Places them now, if that is due.', [], (self) => self.layOut())
  .property('ClippingEnabled', 'Whether what lies outside it is neither drawn nor touched.', t.boolean, 'clips')
  .property(
    'ClippingType',
    'It has no effect: only a rotated panel is clipped by stencil.',
    t.enumeration('ccui.ClippingType', ['stencil', 'scissor']),
    'clippingType',
  )
  .property('LoopFocus', 'Whether the focus goes round from its last child to its first.', t.boolean, 'loopsFocus')
  .property('PassFocusToChild', 'Whether a child takes the focus in its place.', t.boolean, 'passesFocus')
  .method('setBackGroundImage', 'Sets the background image.', [t.string, imageKind], (self, name, kind) =>
    self.background.load(name, kind),
  )
  .method('removeBackGroundImage', 'Drops it.', [], (self) => self.background.image?.load('', 'file'))
  .query('getRenderFile', 'Where it came from.', [], imageSource, (self) => self.background.image?.source ?? NO_IMAGE)
  .query(
    'getBackGroundImageTextureSize',
    'Its size.',
    [],
    t.size,
    (self) => self.background.image?.originalSize ?? NO_SIZE,
  )
  .method('setBackGroundColor', 'Sets the colour of a solid background.', [t.color3], (self, color) =>
    self.background.restyle({ color }),
  )
  .method('setBackGroundColor', 'Sets the colours of a gradient.', [t.color3, t.color3], (self, startColor, endColor) =>
    self.background.restyle({ startColor, endColor }),
  )
  .query('getBackGroundColor', 'The colour of a solid background.', [], t.color3, (self) => self.background.style.color)
  .query(
    'getBackGroundStartColor',
    "A gradient's first colour.",
    [],
    t.color3,
    (self) => self.background.style.startColor,
  )
  .query('getBackGroundEndColor', "A gradient's last colour.", [], t.color3, (self) => self.background.style.endColor);

const fill = t.enumeration('ccui.LayoutBackGroundColorType', ['none', 'solid', 'gradient']);
const background = delegateProperties(
  layoutClass,
  (self) => self.background.style,
  (self, change) => self.background.restyle(change),
);
background('BackGroundColorType', 'Whether and how the background is painted.', fill, 'fill');
background('BackGroundColorOpacity', "The paint's opacity.", t.integer, 'opacity');
background('BackGroundColorVector', "A gradient's direction.", t.point, 'vector');
background('BackGroundImageScale9Enabled', 'Whether the image is nine-sliced over the panel.', t.boolean, 'sliced');
background('BackGroundImageCapInsets', 'The part of the image that stretches.', t.rect, 'capInsets');
background('BackGroundImageColor', 'The colour that multiplies the image.', t.color3, 'imageColor');
background('BackGroundImageOpacity', "The image's opacity.", t.integer, 'imageOpacity');

function boxClass(name: string, layoutType: LayoutType): Declaration {
  return defineClass(name, Layout, 'ccui.Layout', `A panel with the ${layoutType} layout type.`)
    .constructs('create', 'An empty panel of this size.', [t.optional(t.size, NO_SIZE)], (lua, size) =>
      Object.assign(new Layout(lua.engine), { layoutType, size }),
    )
    .query('initWithSize', 'Sets the size.', [t.size], t.boolean, (self, size) => Boolean((self.size = size)))
    .mutates();
}

const side = t.optional(t.number, 0);
const margin = t.record<Margin>('ccui.Margin', { left: side, top: side, right: side, bottom: side });

const parameterClass = defineClass('ccui.LayoutParameter', LayoutParameter, 'cc.Ref', 'How a layout places a widget.')
  .constructs('create', 'One with no margin.', [], () => new LayoutParameter())
  .query('clone', 'A copy.', [], t.object(LayoutParameter), (self) => self.clone())
  .creates()
  .constructs('new', 'As create.', [], () => new LayoutParameter())
  .query(
    'createCloneInstance',
    'A new one of the same class.',
    [],
    t.object(LayoutParameter),
    (self) => new (self.constructor as typeof LayoutParameter)(),
  )
  .creates()
  .method('copyProperties', 'Takes the settings of another.', [t.object(LayoutParameter)], (self, model) =>
    Object.assign(self, model.constructor === self.constructor ? model.clone() : { margin: model.margin }),
  )
  .property('Margin', 'The margins: left, top, right and bottom.', margin, 'margin')
  .query('getLayoutType', 'A ccui.LayoutParameterType.', [], t.integer, (self) =>
    self instanceof RelativeLayoutParameter ? 2 : Number(self instanceof LinearLayoutParameter),
  );

const linearClass = defineClass(
  'ccui.LinearLayoutParameter',
  LinearLayoutParameter,
  'ccui.LayoutParameter',
  'How a vertical or horizontal layout places a widget.',
)
  .constructs('create', 'One with no margin or gravity.', [], () => new LinearLayoutParameter())
  .constructs('new', 'As create.', [], () => new LinearLayoutParameter())
  .property('Gravity', 'Where it sits across the line.', t.enumeration('ccui.LinearGravity', GRAVITIES), 'gravity');

const align = t.enumeration('ccui.RelativeAlign', Object.keys(RELATIVE_ALIGNS) as RelativeAlign[]);

const relativeClass = defineClass(
  'ccui.RelativeLayoutParameter',
  RelativeLayoutParameter,
  'ccui.LayoutParameter',
  'How a relative layout places a widget.',
)
  .constructs('create', 'One for the upper left corner.', [], () => new RelativeLayoutParameter())
  .constructs('new', 'As create.', [], () => new RelativeLayoutParameter())
  .property('Align', 'Where it goes, in the parent or beside a sibling.', align, 'align')
  .property('RelativeName', 'What siblings call this widget.', t.string, 'name')
  .property('RelativeToWidgetName', 'The relative name of the sibling that it goes beside.', t.string, 'relativeTo');

export const layoutClasses = [
  layoutClass,
  boxClass('ccui.HBox', 'horizontal'),
  boxClass('ccui.VBox', 'vertical'),
  boxClass('ccui.RelativeBox', 'relative'),
  parameterClass,
  linearClass,
  relativeClass,
];
