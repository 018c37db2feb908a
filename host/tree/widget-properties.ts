import type { Button } from '../../core/ui/button.ts';
import type { AbstractCheckButton } from '../../core/ui/check-box.ts';
import type { ImageView } from '../../core/ui/image-view.ts';
import type { BackgroundStyle } from '../../core/ui/layout/layout-background.ts';
import type { Layout } from '../../core/ui/layout/layout.ts';
import type { LoadingBar } from '../../core/ui/loading-bar.ts';
import type { WidgetImage } from '../../core/ui/widget-image.ts';
import type { ScrollView } from '../../core/ui/scroll/scroll-view.ts';
import type { Scale9Widget } from '../../core/ui/scale9-widget.ts';
import type { Slider } from '../../core/ui/slider.ts';
import type { Text } from '../../core/ui/text/text.ts';
import type { Widget } from '../../core/ui/widget.ts';
import { imageProperty } from './images.ts';
import { FLIPS, LABEL, TEXT } from './node-properties.ts';
import { fieldsOf, type Properties, type Property, property, delegated } from './property.ts';
import * as v from './value-formats.ts';

const widget = fieldsOf<Widget>();
export const WIDGET: Properties<Widget> = {
  naturalSize: widget('ignoresSize', v.boolean),
  enabled: widget('enabled', v.boolean),
  bright: widget('bright', v.boolean),
  touchEnabled: widget('touchEnabled', v.boolean),
  swallowTouches: widget('swallowsTouches', v.boolean),
  ...FLIPS,
};

const sliced = fieldsOf<Scale9Widget>();
const SLICED: Properties<Scale9Widget> = {
  scale9: sliced('sliced', v.boolean),
  capInsets: sliced('capInsets', v.rect),
  ...WIDGET,
};

const image = <T extends Scale9Widget>(find: (owner: T) => WidgetImage): Property<T> =>
  imageProperty(find, (owner, { name, kind }) => owner.load(find(owner), name, kind));

export const IMAGE_VIEW: Properties<ImageView> = { image: image((self) => self.image), ...SLICED };

const bar = fieldsOf<LoadingBar>();
export const LOADING_BAR: Properties<LoadingBar> = {
  image: image((self) => self.image),
  percent: bar('percent', v.number),
  direction: bar('origin', v.choice(['left', 'right'])),
  ...SLICED,
};

const STATE_IMAGES: Properties<Button | AbstractCheckButton> = {
  image: image((self) => self.normal),
  pressedImage: image((self) => self.pressed),
  disabledImage: image((self) => self.disabled),
};

/** A button has no label until it has a title. */
const title = (inner: (typeof LABEL)[string]): Property<Button> => ({
  choices: undefined,
  get: (self) => (self.title ? inner.get(self.title) : ''),
  set: (self, text) => self.editTitle((label) => inner.set(label, text)),
});

export const BUTTON: Properties<Button> = {
  ...STATE_IMAGES,
  text: title(LABEL.text),
  font: title(LABEL.font),
  fontSize: title(LABEL.fontSize),
  textColor: title(LABEL.textColor),
  outline: title(LABEL.outline),
  zoomScale: fieldsOf<Button>()('zoomScale', v.number),
  ...SLICED,
};

export const CHECK_BOX: Properties<AbstractCheckButton> = {
  ...STATE_IMAGES,
  markImage: image((self) => self.mark),
  disabledMarkImage: image((self) => self.disabledMark),
  selected: fieldsOf<AbstractCheckButton>()('selected', v.boolean),
  ...WIDGET,
};

const slider = fieldsOf<Slider>();
export const SLIDER: Properties<Slider> = {
  image: image((self) => self.bar),
  progressImage: image((self) => self.progress),
  ballImage: image((self) => self.balls.normal),
  pressedBallImage: image((self) => self.balls.pressed),
  disabledBallImage: image((self) => self.balls.disabled),
  maximum: slider('maximum', v.integer),
  value: slider('value', v.integer),
  ...SLICED,
};

export const TEXT_WIDGET: Properties<Text> = {
  ...delegated(
    TEXT,
    (self: Text) => self.label,
    (self, edit) => self.edit(edit),
  ),
  ...WIDGET,
  dimensions: fieldsOf<Text>()('textArea', v.size),
};

function background<K extends keyof BackgroundStyle>(
  key: K,
  format: v.ValueFormat<BackgroundStyle[K]>,
): Property<Layout> {
  return property(
    format,
    (self: Layout) => self.background.style[key],
    (self, value) => self.background.restyle({ [key]: value }),
  );
}

export const LAYOUT: Properties<Layout> = {
  clips: fieldsOf<Layout>()('clips', v.boolean),
  background: background('fill', v.choice(['none', 'solid', 'gradient'])),
  backgroundColor: background('color', v.color),
  startColor: background('startColor', v.color),
  endColor: background('endColor', v.color),
  vector: background('vector', v.point),
  backgroundOpacity: background('opacity', v.number),
  image: imageProperty(
    (self) => self.background.image,
    (self, { name, kind }) => self.background.load(name, kind),
  ),
  scale9: background('sliced', v.boolean),
  capInsets: background('capInsets', v.rect),
  imageColor: background('imageColor', v.color),
  imageOpacity: background('imageOpacity', v.number),
  ...WIDGET,
};

const scroll = fieldsOf<ScrollView>();
export const SCROLL_VIEW: Properties<ScrollView> = {
  ...LAYOUT,
  direction: scroll('direction', v.choice(['none', 'vertical', 'horizontal', 'both'])),
  // The inner size is never less than this one, which must therefore come first.
  size: scroll('size', v.size),
  innerSize: scroll('innerSize', v.size),
};
