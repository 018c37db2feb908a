import { graphemes } from '../text/clusters.ts';
import { setBmFont, setCharMap, setFontByName } from '../text/label-fonts.ts';
import type { Label } from '../text/label.ts';
import { Button } from '../ui/button.ts';
import { CheckBox } from '../ui/check-box.ts';
import { ImageView } from '../ui/image-view.ts';
import type { Gravity } from '../ui/layout/layout-parameter.ts';
import { Layout } from '../ui/layout/layout.ts';
import { LoadingBar } from '../ui/loading-bar.ts';
import type { Scale9Widget } from '../ui/scale9-widget.ts';
import { ListView } from '../ui/scroll/list-view.ts';
import { PageView } from '../ui/scroll/page-view.ts';
import { ScrollView } from '../ui/scroll/scroll-view.ts';
import { Slider } from '../ui/slider.ts';
import { TabControl, TabHeader } from '../ui/tab-control.ts';
import { TextAtlas, TextBMFont } from '../ui/text/bitmap-text.ts';
import { TextField } from '../ui/text/text-field.ts';
import { Text } from '../ui/text/text.ts';
import type { WidgetImage } from '../ui/widget-image.ts';
import { type Widget, WIDGET_STATES } from '../ui/widget.ts';
import { applyNodeOptions, autorelease, type Builders } from './build-nodes.ts';
import type { CsbAssets } from './csb-assets.ts';
import type { NodeClass, NodeOptions, Options, ResourceData, TextEffects } from './csb-options.ts';

type Scale9Options = Pick<Options['ImageView'], 'base' | 'sliced' | 'slicedSize' | 'capInsets'>;
type FontOptions = Pick<Options['Text'], 'fontFile' | 'fontName' | 'fontSize'>;

const CHECK_BOX_IMAGES = [...WIDGET_STATES, 'mark', 'disabledMark'] as const;

const GRAVITIES = new Map<string, Gravity>([
  ['Align_Right', 'right'],
  ['Align_HorizontalCenter', 'centerHorizontal'],
  ['Align_Bottom', 'bottom'],
  ['Align_VerticalCenter', 'centerVertical'],
]);

function applyWidgetOptions<T extends Widget>(widget: T, base: NodeOptions): T {
  widget.usesLayoutComponent = true;
  widget.ignoresSize = false;
  widget.anchor = base.anchor;
  widget.actionTag = base.actionTag;
  widget.touchEnabled = base.touchEnabled;
  widget.flippedX = base.flippedX;
  widget.flippedY = base.flippedY;
  widget.callbackType = base.callbackType;
  widget.callbackName = base.callbackName;
  return applyNodeOptions(widget, base);
}

const sizedBase = ({ base, sliced, slicedSize }: Scale9Options): NodeOptions =>
  sliced ? { ...base, size: slicedSize } : base;

function applyScale9Options<T extends Scale9Widget>(widget: T, options: Scale9Options): T {
  widget.sliced = options.sliced;
  if (options.sliced) widget.capInsets = options.capInsets;
  return applyWidgetOptions(widget, sizedBase(options));
}

function load(widget: Scale9Widget, target: WidgetImage, image: ResourceData, assets: CsbAssets): void {
  const source = assets.image(image);
  if (source) widget.load(target, source.name, source.kind);
}

function setFont(label: Label, { fontFile, fontName, fontSize }: FontOptions, assets: CsbAssets): void {
  if (fontSize > 0) label.fontSize = fontSize;
  setFontByName(label, assets.file(fontFile.path) ?? (fontName || label.fontName));
}

function setEffects(label: Label, effects: TextEffects): void {
  const { outlineColor, outlineSize: size, shadowColor, shadowX: x, shadowY: y, shadowBlur } = effects;
  if (effects.outlined && outlineColor && size > 0) label.restyle({ outline: { color: outlineColor, size } });
  if (effects.shadowed && shadowColor) {
    label.restyle({ shadow: { color: shadowColor, x, y, blur: Math.max(0, shadowBlur) } });
  }
}

function applyLayoutOptions<T extends Layout>(panel: T, options: Options['Layout'], assets: CsbAssets): T {
  const { fill, color, startColor, endColor, vector, opacity, sliced, capInsets } = options;
  autorelease(panel).clips = options.clips;
  panel.background.restyle({
    fill,
    color,
    startColor,
    endColor,
    vector,
    opacity,
    sliced,
    ...(sliced && { capInsets }),
  });
  const source = assets.image(options.image);
  if (source) panel.background.load(source.name, source.kind);
  return applyWidgetOptions(panel, sizedBase(options));
}

function tabHeader(options: Options['TabControl']['tabs'][number]['header'], assets: CsbAssets): TabHeader {
  const header = autorelease(new TabHeader(assets.engine));
  for (const part of CHECK_BOX_IMAGES) load(header, header[part], options[part], assets);
  setFont(header.title, { ...options, fontName: '' }, assets);
  Object.assign(header.title, { text: options.text, textColor: options.textColor });
  return applyWidgetOptions(header, options.base);
}

export const WIDGET_BUILDERS = {
  Button(options, assets) {
    const button = autorelease(new Button(assets.engine));
    for (const state of WIDGET_STATES) {
      const source = assets.image(options[state]);
      if (source) button.loadState(state, source.name, source.kind);
    }
    button.editTitle((label) => {
      setFont(label, options, assets);
      setEffects(label, options);
      label.text = options.text;
      label.textColor = { ...options.textColor, a: 255 };
    });
    button.enabled = options.enabled;
    return applyScale9Options(button, options);
  },

  CheckBox(options, assets) {
    const box = autorelease(new CheckBox(assets.engine));
    for (const part of CHECK_BOX_IMAGES) load(box, box[part], options[part], assets);
    box.selected = options.selected;
    box.enabled = options.enabled;
    return applyWidgetOptions(box, options.base);
  },

  ImageView(options, assets) {
    const view = autorelease(new ImageView(assets.engine));
    load(view, view.image, options.image, assets);
    return applyScale9Options(view, options);
  },

  LoadingBar({ base, image, origin, percent }, assets) {
    const bar = autorelease(new LoadingBar(assets.engine));
    load(bar, bar.image, image, assets);
    return applyWidgetOptions(Object.assign(bar, { origin, percent }), base);
  },

  Slider(options, assets) {
    const slider = autorelease(new Slider(assets.engine));
    for (const part of ['bar', 'progress'] as const) load(slider, slider[part], options[part], assets);
    for (const state of WIDGET_STATES) load(slider, slider.balls[state], options[state], assets);
    return applyWidgetOptions(
      Object.assign(slider, { enabled: options.enabled, value: options.percent }),
      options.base,
    );
  },

  /** The colour is the text's, and does not tint the outline or the children. */
  Text(options, assets) {
    const { base, text, align, verticalAlign, areaWidth: width, areaHeight: height } = options;
    const widget = autorelease(new Text(assets.engine));
    widget.touchScaleEnabled = options.touchScaleEnabled;
    if (width > 0 || height > 0) widget.textArea = { width, height };
    applyWidgetOptions(widget, { ...base, color: { ...widget.color, a: 255 } }).ignoresSize = !options.hasOwnSize;
    return widget.edit((label) => {
      setFont(label, options, assets);
      setEffects(label, options);
      label.restyle({ align, verticalAlign });
      label.textColor = base.color;
      label.text = text;
    });
  },

  TextField(options, assets) {
    const { text, placeholder, isPassword, limitsLength, maxLength } = options;
    const field = Object.assign(autorelease(new TextField(assets.engine)), {
      text,
      placeholder,
      isPassword,
      limitsLength,
    });
    if (limitsLength) field.limitTo(maxLength);
    field.label.restyle({ breaksWords: true });
    if (isPassword) field.mask = graphemes(options.mask)[0] ?? field.mask;
    setFont(field.label, options, assets);
    applyWidgetOptions(field, options.base).show();
    return field;
  },

  TextAtlas({ base, image, text, first, cellWidth, cellHeight }, assets) {
    const widget = applyWidgetOptions(autorelease(new TextAtlas(assets.engine)), base);
    widget.ignoresSize = true;
    const source = assets.image(image);
    if (source?.kind !== 'file') return widget;
    const firstCode = first.codePointAt(0) ?? 0;
    return widget.edit(
      (label) => setCharMap(label, source.name, cellWidth, cellHeight, firstCode) && (label.text = text),
    );
  },

  TextBMFont({ base, file, text }, assets) {
    const widget = applyWidgetOptions(autorelease(new TextBMFont(assets.engine)), base);
    widget.ignoresSize = true;
    const path = assets.file(file.path);
    return widget.edit((label) => {
      if (path) setBmFont(label, path);
      label.text = text;
    });
  },

  TabControl({ base, tabs, selected, ...style }, assets, panels) {
    const control = applyWidgetOptions(autorelease(new TabControl(assets.engine)), base);
    control.restyle(style);
    panels.forEach((panel, i) => {
      if (!(panel instanceof Layout)) throw new Error(`it is damaged: a tab of "${base.name}" has no panel`);
      control.insert(tabHeader(tabs[i].header, assets), panel);
    });
    control.select(selected);
    return control;
  },

  Layout: (options, assets) => applyLayoutOptions(new Layout(assets.engine), options, assets),
  PageView: (options, assets) => applyLayoutOptions(new PageView(assets.engine), options, assets),

  ScrollView(options, assets) {
    const view = applyLayoutOptions(new ScrollView(assets.engine), options, assets);
    view.direction = options.direction;
    view.innerSize = options.innerSize;
    view.bounces = options.bounces;
    Object.assign(view.bars, {
      visible: options.hasBars,
      hides: options.barsHide,
      hideSeconds: options.barsHideSeconds,
    });
    return view;
  },

  ListView(options, assets) {
    const list = applyLayoutOptions(new ListView(assets.engine), options, assets);
    const vertical = options.direction === 'Vertical';
    const gravity = GRAVITIES.get(vertical ? options.horizontalAlign : options.verticalAlign);
    list.direction = vertical ? 'vertical' : 'horizontal';
    list.bounces = options.bounces;
    list.innerSize = options.innerSize;
    list.restyle({ gravity: gravity ?? (vertical ? 'left' : 'top'), gap: options.gap });
    return list;
  },
} satisfies Partial<Builders<NodeClass>>;
