import { graphemes } from '../text/clusters.ts';
import { Fonts } from '../text/fonts.ts';
import type { Label } from '../text/label.ts';
import { Button } from '../ui/button.ts';
import { CheckBox } from '../ui/check-box.ts';
import { ImageView } from '../ui/image-view.ts';
import { Layout } from '../ui/layout/layout.ts';
import type { Gravity } from '../ui/layout/parameters.ts';
import { LoadingBar } from '../ui/loading-bar.ts';
import type { Picture } from '../ui/picture.ts';
import { ListView } from '../ui/scroll/list-view.ts';
import { PageView } from '../ui/scroll/page-view.ts';
import { ScrollView } from '../ui/scroll/scroll-view.ts';
import type { SlicedWidget } from '../ui/sliced-widget.ts';
import { Slider } from '../ui/slider.ts';
import { TabControl, TabHeader } from '../ui/tab-control.ts';
import { TextAtlas, TextBMFont } from '../ui/text/label-widget.ts';
import { TextField } from '../ui/text/text-field.ts';
import { Text } from '../ui/text/text.ts';
import { LOOKS, type Widget } from '../ui/widget.ts';
import type { Assets } from './assets.ts';
import { type Builders, dress, pooled } from './build-nodes.ts';
import type { Asset, Base, Effects, Kind, Options } from './csb-options.ts';

type Slicing = Pick<Options['ImageView'], 'base' | 'sliced' | 'slicedSize' | 'capInsets'>;
type Font = Pick<Options['Text'], 'fontFile' | 'fontName' | 'fontSize'>;

const BOX_PICTURES = [...LOOKS, 'mark', 'disabledMark'] as const;

const GRAVITIES = new Map<string, Gravity>([
  ['Align_Right', 'right'],
  ['Align_HorizontalCenter', 'centerHorizontal'],
  ['Align_Bottom', 'bottom'],
  ['Align_VerticalCenter', 'centerVertical'],
]);

function dressWidget<T extends Widget>(widget: T, base: Base): T {
  const { anchor, actionTag, touchEnabled, flippedX, flippedY, callbackType, callbackName } = base;
  Object.assign(widget, { usesLayoutComponent: true, ignoresSize: false });
  Object.assign(widget, { anchor, actionTag, touchEnabled, flippedX, flippedY, callbackType, callbackName });
  return dress(widget, base);
}

const sizedBase = ({ base, sliced, slicedSize }: Slicing): Base => (sliced ? { ...base, size: slicedSize } : base);

function dressSliced<T extends SlicedWidget>(widget: T, options: Slicing): T {
  widget.sliced = options.sliced;
  if (options.sliced) widget.capInsets = options.capInsets;
  return dressWidget(widget, sizedBase(options));
}

function load(widget: SlicedWidget, picture: Picture, image: Asset, assets: Assets): void {
  const source = assets.image(image);
  if (source) widget.load(picture, source.name, source.kind);
}

function setFont(label: Label, { fontFile, fontName, fontSize }: Font, assets: Assets): void {
  if (fontSize > 0) label.fontSize = fontSize;
  label.fontName = assets.file(fontFile.path) ?? (fontName || label.fontName);
}

function setEffects(label: Label, effects: Effects): void {
  const { outlineColor, outlineSize: size, shadowColor, shadowX: x, shadowY: y, shadowBlur } = effects;
  if (effects.outlined && outlineColor && size > 0) label.restyle({ outline: { color: outlineColor, size } });
  if (effects.shadowed && shadowColor) {
    label.restyle({ shadow: { color: shadowColor, x, y, blur: Math.max(0, shadowBlur) } });
  }
}

function dressPanel<T extends Layout>(panel: T, options: Options['Layout'], assets: Assets): T {
  const { fill, color, startColor, endColor, vector, opacity, sliced, capInsets } = options;
  pooled(panel).clips = options.clips;
  panel.backdrop.restyle({ fill, color, startColor, endColor, vector, opacity, sliced, ...(sliced && { capInsets }) });
  const source = assets.image(options.image);
  if (source) panel.backdrop.load(source.name, source.kind);
  return dressWidget(panel, sizedBase(options));
}

function tabHeader(options: Options['TabControl']['tabs'][number]['header'], assets: Assets): TabHeader {
  const header = pooled(new TabHeader(assets.engine));
  for (const part of BOX_PICTURES) load(header, header[part], options[part], assets);
  setFont(header.title, { ...options, fontName: '' }, assets);
  Object.assign(header.title, { text: options.text, textColor: options.textColor });
  return dressWidget(header, options.base);
}

export const WIDGET_BUILDERS = {
  Button(options, assets) {
    const button = pooled(new Button(assets.engine));
    for (const look of LOOKS) load(button, button[look], options[look], assets);
    button.editTitle((label) => {
      setFont(label, options, assets);
      setEffects(label, options);
      Object.assign(label, { text: options.text, textColor: { ...options.textColor, a: 255 } });
    });
    button.enabled = options.enabled;
    return dressSliced(button, options);
  },

  CheckBox(options, assets) {
    const box = pooled(new CheckBox(assets.engine));
    for (const part of BOX_PICTURES) load(box, box[part], options[part], assets);
    return dressWidget(Object.assign(box, { selected: options.selected, enabled: options.enabled }), options.base);
  },

  ImageView(options, assets) {
    const view = pooled(new ImageView(assets.engine));
    load(view, view.picture, options.image, assets);
    return dressSliced(view, options);
  },

  LoadingBar({ base, image, origin, percent }, assets) {
    const bar = pooled(new LoadingBar(assets.engine));
    load(bar, bar.picture, image, assets);
    return dressWidget(Object.assign(bar, { origin, percent }), base);
  },

  Slider(options, assets) {
    const slider = pooled(new Slider(assets.engine));
    for (const part of ['bar', 'progress'] as const) load(slider, slider[part], options[part], assets);
    for (const look of LOOKS) load(slider, slider.balls[look], options[look], assets);
    return dressWidget(Object.assign(slider, { enabled: options.enabled, value: options.percent }), options.base);
  },

  /** The colour is the text's, and does not tint the outline or the children. */
  Text(options, assets) {
    const { base, text, align, verticalAlign, areaWidth: width, areaHeight: height } = options;
    const widget = pooled(new Text(assets.engine));
    widget.growsWhenPressed = options.growsWhenPressed;
    if (width > 0 || height > 0) widget.textArea = { width, height };
    dressWidget(widget, { ...base, color: { ...widget.color, a: 255 } }).ignoresSize = !options.hasOwnSize;
    return widget.edit((label) => {
      setFont(label, options, assets);
      setEffects(label, options);
      Object.assign(label, { align, verticalAlign, textColor: base.color, text });
    });
  },

  TextField(options, assets) {
    const { text, placeholder, isPassword, limitsLength, maxLength } = options;
    const field = Object.assign(pooled(new TextField(assets.engine)), { text, placeholder, isPassword, limitsLength });
    if (limitsLength) field.maxLength = maxLength;
    if (isPassword) field.mask = graphemes(options.mask)[0] ?? field.mask;
    setFont(field.label, options, assets);
    dressWidget(field, options.base).show();
    return field;
  },

  TextAtlas({ base, image, text, first, cellWidth, cellHeight }, assets) {
    const widget = Object.assign(dressWidget(pooled(new TextAtlas(assets.engine)), base), { ignoresSize: true });
    const source = assets.image(image);
    if (source?.kind !== 'file') return widget;
    const font = assets.engine.service(Fonts).charMap(source.name, cellWidth, cellHeight, first.codePointAt(0) ?? 0);
    return widget.edit((label) => label.useBitmapFont(source.name, font) && (label.text = text));
  },

  TextBMFont({ base, file, text }, assets) {
    const widget = Object.assign(dressWidget(pooled(new TextBMFont(assets.engine)), base), { ignoresSize: true });
    const path = assets.file(file.path);
    return widget.edit((label) => {
      if (path) label.useBitmapFont(path, assets.engine.service(Fonts).bitmap(path));
      label.text = text;
    });
  },

  TabControl({ base, tabs, selected, ...style }, assets, panels) {
    const control = dressWidget(pooled(new TabControl(assets.engine)), base);
    control.restyle(style);
    panels.forEach((panel, i) => {
      if (!(panel instanceof Layout)) throw new Error(`it is damaged: a tab of "${base.name}" has no panel`);
      control.insert(tabHeader(tabs[i].header, assets), panel);
    });
    control.select(selected);
    return control;
  },

  Layout: (options, assets) => dressPanel(new Layout(assets.engine), options, assets),
  PageView: (options, assets) => dressPanel(new PageView(assets.engine), options, assets),

  ScrollView(options, assets) {
    const view = dressPanel(new ScrollView(assets.engine), options, assets);
    view.direction = options.direction;
    view.innerSize = options.innerSize;
    view.scroller.bounces = options.bounces;
    Object.assign(view.bars, {
      visible: options.hasBars,
      hides: options.barsHide,
      hideSeconds: options.barsHideSeconds,
    });
    return view;
  },

  ListView(options, assets) {
    const list = dressPanel(new ListView(assets.engine), options, assets);
    const upright = options.direction === 'Vertical';
    const gravity = GRAVITIES.get(upright ? options.horizontalAlign : options.verticalAlign);
    list.direction = upright ? 'vertical' : 'horizontal';
    list.scroller.bounces = options.bounces;
    list.restyle({ gravity: gravity ?? (upright ? 'left' : 'top'), gap: options.gap });
    return list;
  },
} satisfies Partial<Builders<Kind>>;
