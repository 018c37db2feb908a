/** The options that every widget of a screen has. */

import { type Color, toChannel, WHITE } from '../math/color.ts';
import type { Size } from '../math/geometry.ts';
import type { Fields } from '../studio/export-file.ts';
import {
  GRAVITIES,
  type LayoutParameter,
  LinearLayoutParameter,
  RELATIVE_ALIGNS,
  type RelativeAlign,
  RelativeLayoutParameter,
} from '../ui/layout/layout-parameter.ts';
import type { Widget } from '../ui/widget.ts';

const LENGTH_TYPES = ['absolute', 'percent'] as const;

/** From the three fields that end in R, G and B. */
export function colorOf(options: Fields, prefix: string, absent: Color = WHITE): Color {
  const channel = (name: keyof Color): number => toChannel(options.number(prefix + name.toUpperCase(), absent[name]));
  return { r: channel('r'), g: channel('g'), b: channel('b') };
}

/** From the two fields that end in Width and Height. */
export function sizeOf(options: Fields, prefix: string, absent = 0): Size {
  return { width: options.number(`${prefix}Width`, absent), height: options.number(`${prefix}Height`, absent) };
}

export function ownSize({ engine }: Widget, options: Fields): Size {
  if (options.flag('adaptScreen')) return engine.view.designSize;
  return { width: options.number('width'), height: options.number('height') };
}

function layoutParameter(fields: Fields): LayoutParameter | undefined {
  const [left, top, right, bottom] = ['Left', 'Top', 'Right', 'Down'].map((side) => fields.number(`margin${side}`));
  const margin = { left, top, right, bottom };
  const type = fields.integer('type');
  if (type === 1)
    return Object.assign(new LinearLayoutParameter(), { margin, gravity: fields.choice('gravity', GRAVITIES) });
  if (type !== 2) return undefined;
  return Object.assign(new RelativeLayoutParameter(), {
    margin,
    name: fields.text('relativeName'),
    relativeTo: fields.text('relativeToName'),
    align: fields.choice('align', Object.keys(RELATIVE_ALIGNS) as RelativeAlign[]),
  });
}

/** Comes before the widget's own options, since its content may then change its size. */
export function applyPlacement(widget: Widget, options: Fields): void {
  widget.ignoresSize = options.flag('ignoreSize', widget.ignoresSize);
  widget.sizeType = options.choice('sizeType', LENGTH_TYPES);
  widget.positionType = options.choice('positionType', LENGTH_TYPES);
  widget.sizePercent = { x: options.number('sizePercentX'), y: options.number('sizePercentY') };
  widget.positionPercent = { x: options.number('positionPercentX'), y: options.number('positionPercentY') };
  widget.size = ownSize(widget, options);
  widget.tag = options.integer('tag');
  widget.actionTag = options.integer('actiontag');
  widget.touchEnabled = options.flag('touchAble');
  widget.name = options.text('name', 'default');
  widget.setPosition(options.number('x'), options.number('y'));
  widget.setScale(options.number('scaleX', 1), options.number('scaleY', 1));
  widget.rotation = options.number('rotation');
  widget.visible = options.flag('visible', true);
  widget.localZ = options.integer('ZOrder');
  widget.layoutParameter = layoutParameter(options.object('layoutParameter'));
}

export function applyAppearance(widget: Widget, options: Fields): void {
  const { x, y } = widget.anchor;
  widget.opacity = options.number('opacity', 255);
  widget.color = colorOf(options, 'color');
  widget.setAnchor(options.number('anchorPointX', x), options.number('anchorPointY', y));
  widget.flippedX = options.flag('flipX');
  widget.flippedY = options.flag('flipY');
}
