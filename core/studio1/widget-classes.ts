/** The widgets of a screen, and the options that each class has of its own. Defaults are those of Cocos's reader. */

import type { Engine } from '../engine.ts';
import type { Color } from '../math/color.ts';
import type { Rect } from '../math/geometry.ts';
import type { Fields } from '../studio/export-file.ts';
import { graphemes } from '../text/clusters.ts';
import { setBmFont, setCharMap, setFontByName } from '../text/label-fonts.ts';
import type { Label } from '../text/label.ts';
import { ALIGNMENTS, VERTICAL_ALIGNMENTS } from '../text/text-style.ts';
import { Button } from '../ui/button.ts';
import { CheckBox } from '../ui/check-box.ts';
import { ImageView } from '../ui/image-view.ts';
import { Layout, LAYOUT_TYPES } from '../ui/layout/layout.ts';
import { LoadingBar } from '../ui/loading-bar.ts';
import type { Scale9Widget } from '../ui/scale9-widget.ts';
import { ListView } from '../ui/scroll/list-view.ts';
import { PageView } from '../ui/scroll/page-view.ts';
import { ScrollView } from '../ui/scroll/scroll-view.ts';
import { Slider } from '../ui/slider.ts';
import { TextAtlas, TextBMFont } from '../ui/text/bitmap-text.ts';
import { TextField } from '../ui/text/text-field.ts';
import { Text } from '../ui/text/text.ts';
import type { ImageSource, WidgetImage } from '../ui/widget-image.ts';
import { type Widget, WIDGET_STATES } from '../ui/widget.ts';
import type { ScreenAssets } from './screen-assets.ts';
import { colorOf, ownSize, sizeOf } from './widget-options.ts';

type Apply<T> = (widget: T, options: Fields, assets: ScreenAssets) => void;

export interface WidgetClass {
  /** What a file may call it. */
  readonly names: readonly string[];
  readonly type: new (engine: Engine) => Widget;
  readonly apply: Apply<Widget>;
}

function widgetClass<T extends Widget>(names: string, type: new (engine: Engine) => T, apply: Apply<T>): WidgetClass {
  return { names: names.split(' '), type, apply: apply as Apply<Widget> };
}

const DIRECTIONS = ['none', 'vertical', 'horizontal', 'both'] as const;
const LIST_GRAVITIES = ['left', 'right', 'centerHorizontal', 'top', 'bottom', 'centerVertical'] as const;
const CHECK_BOX_IMAGES = {
  normal: 'backGroundBox',
  pressed: 'backGroundBoxSelected',
  disabled: 'backGroundBoxDisabled',
  mark: 'frontCross',
  disabledMark: 'frontCrossDisabled',
} as const;
const BALLS = { normal: 'ballNormal', pressed: 'ballPressed', disabled: 'ballDisabled' } as const;

function load(widget: Scale9Widget, target: WidgetImage, source: ImageSource | undefined): void {
  if (source) widget.load(target, source.name, source.kind);
}

function insetsOf(options: Fields, absentSide: number): Rect {
  return {
    x: options.number('capInsetsX'),
    y: options.number('capInsetsY'),
    ...sizeOf(options, 'capInsets', absentSide),
  };
}

function setFont(label: Label, options: Fields, assets: ScreenAssets): void {
  label.fontSize = options.integer('fontSize', 20);
  label.fontName = assets.besideScreen(options.text('fontName'));
}

function applyPanel(panel: Layout, options: Fields, assets: ScreenAssets, color: Color, endColor = color): void {
  const sliced = options.flag('backGroundScale9Enable');
  const image = assets.image(options, 'backGroundImage');
  panel.size = ownSize(panel, options);
  if (!(assets.isEarly && panel instanceof ScrollView)) panel.clips = options.flag('clipAble');
  panel.background.restyle({
    sliced,
    vector: { x: options.number('vectorX'), y: options.number('vectorY', -0.5) },
    fill: options.choice('colorType', ['none', 'solid', 'gradient'] as const, assets.isEarly ? 0 : 1),
    color: colorOf(options, 'bgColor', color),
    startColor: colorOf(options, 'bgStartColor'),
    endColor: colorOf(options, 'bgEndColor', endColor),
    opacity: options.integer('bgColorOpacity', 100),
  });
  if (image) panel.background.load(image.name, image.kind);
  if (sliced) panel.background.restyle({ capInsets: insetsOf(options, 1) });
  if (options.has('layoutType')) panel.layoutType = options.choice('layoutType', LAYOUT_TYPES);
  if (assets.isEarly) return;
  panel.background.restyle({ imageColor: colorOf(options, 'color'), imageOpacity: options.integer('opacity', 255) });
}

function applyScrolling(view: ScrollView, options: Fields, absentDirection: number): void {
  view.innerSize = sizeOf(options, 'inner', 200);
  view.direction = options.choice('direction', DIRECTIONS, absentDirection);
  view.bounces = options.flag('bounceEnable');
}

/** Each comes before its base class. */
export const WIDGET_CLASSES: readonly WidgetClass[] = [
  widgetClass('Button TextButton', Button, (button, options, assets) => {
    button.sliced = options.flag('scale9Enable');
    for (const state of WIDGET_STATES) load(button, button[state], assets.image(options, state));
    if (button.sliced) button.capInsets = insetsOf(options, 0);
    if (button.sliced && options.has('scale9Width')) button.size = sizeOf(options, 'scale9');
    button.editTitle((label) => {
      label.text = options.text('text');
      label.textColor = { ...colorOf(options, 'textColor'), a: 255 };
      label.fontSize = options.integer('fontSize', 14);
      setFontByName(label, options.text('fontName'));
    });
  }),

  widgetClass('CheckBox', CheckBox, (box, options, assets) => {
    for (const [part, key] of Object.entries(CHECK_BOX_IMAGES)) {
      load(box, box[part as keyof typeof CHECK_BOX_IMAGES], assets.image(options, key));
    }
    // Cocos does not read it from a later file, so games set it themselves.
    if (assets.isEarly) box.selected = options.flag('selectedState');
  }),

  widgetClass('ImageView', ImageView, (view, options, assets) => {
    load(view, view.image, assets.image(options, 'fileName'));
    view.sliced = options.flag('scale9Enable');
    if (!view.sliced) return;
    view.size = sizeOf(options, 'scale9', 80);
    view.capInsets = insetsOf(options, 1);
  }),

  widgetClass('LoadingBar', LoadingBar, (bar, options, assets) => {
    load(bar, bar.image, assets.image(options, 'texture'));
    bar.sliced = options.flag('scale9Enable');
    if (bar.sliced) bar.capInsets = insetsOf(options, 1);
    bar.size = ownSize(bar, options);
    bar.origin = options.choice('direction', ['left', 'right'] as const);
    bar.percent = options.integer('percent', 100);
  }),

  widgetClass('Slider', Slider, (slider, options, assets) => {
    slider.sliced = options.flag(assets.isEarly ? 'barTextureScale9Enable' : 'scale9Enable');
    slider.value = options.integer('percent');
    load(slider, slider.bar, assets.image(options, 'barFileName'));
    if (slider.sliced) slider.setSize(options.number('length', 290), slider.height);
    for (const state of WIDGET_STATES) load(slider, slider.balls[state], assets.image(options, BALLS[state]));
    load(slider, slider.progress, assets.image(options, 'progressBar', 'progressBarFileName'));
  }),

  widgetClass('Label TextArea Text', Text, (text, options, assets) => {
    text.touchScaleEnabled = options.flag('touchScaleEnable');
    text.edit((label) => {
      label.text = options.text('text', 'Text Label');
      setFont(label, options, assets);
    });
    if (options.has('areaWidth') && options.has('areaHeight')) text.textArea = sizeOf(options, 'area');
    text.edit((label) => {
      label.align = options.choice('hAlignment', ALIGNMENTS);
      label.verticalAlign = options.choice('vAlignment', VERTICAL_ALIGNMENTS);
    });
  }),

  widgetClass('LabelAtlas TextAtlas', TextAtlas, (text, options, assets) => {
    const image = assets.image(options, 'charMapFile');
    const [width, height] = [options.integer('itemWidth', 24), options.integer('itemHeight', 32)];
    const first = options.text('startCharMap').codePointAt(0) ?? 0;
    const string = options.text('stringValue', '12345678');
    if (image?.kind === 'file')
      text.edit((label) => setCharMap(label, image.name, width, height, first) && (label.text = string));
  }),

  widgetClass('LabelBMFont TextBMFont', TextBMFont, (text, options, assets) => {
    const font = assets.file(options, 'fileName');
    text.edit((label) => {
      if (font) setBmFont(label, font);
      label.text = options.text('text', 'Text Label');
    });
  }),

  widgetClass('TextField', TextField, (field, options, assets) => {
    field.placeholder = options.text('placeHolder');
    field.text = options.text('text');
    setFont(field.label, options, assets);
    field.touchSize = sizeOf(options, 'touchSize');
    field.limitsLength = options.flag('maxLengthEnable');
    if (field.limitsLength) field.limitTo(options.integer('maxLength', 10));
    field.isPassword = options.flag('passwordEnable');
    if (field.isPassword) field.mask = graphemes(options.text('passwordStyleText', '*'))[0] ?? field.mask;
    field.show();
  }),

  widgetClass('PageView', PageView, (pages, options, assets) =>
    applyPanel(pages, options, assets, { r: 150, g: 150, b: 100 }, { r: 255, g: 150, b: 100 }),
  ),

  widgetClass('ListView', ListView, (list, options, assets) => {
    applyPanel(list, options, assets, { r: 150, g: 150, b: 255 });
    applyScrolling(list, options, 2);
    list.restyle({ gravity: options.choice('gravity', LIST_GRAVITIES, 3), gap: options.number('itemMargin') });
  }),

  widgetClass('ScrollView DragPanel', ScrollView, (view, options, assets) => {
    applyPanel(view, options, assets, { r: 255, g: 150, b: 100 });
    applyScrolling(view, options, 1);
  }),

  widgetClass('Panel Layout', Layout, (panel, options, assets) =>
    applyPanel(panel, options, assets, { r: 150, g: 200, b: 255 }),
  ),
];
