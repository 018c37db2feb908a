import { LabelWidget } from './label-widget.ts';

export class TextAtlas extends LabelWidget {}
export class TextBMFont extends LabelWidget {}
