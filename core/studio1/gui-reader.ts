import { folderOf } from '../assets/paths.ts';
import type { Engine } from '../engine.ts';
import { Resource } from '../ref.ts';
import { autorelease } from '../studio/build-nodes.ts';
import type { Fields } from '../studio/export-file.ts';
import { Layout } from '../ui/layout/layout.ts';
import { ListView } from '../ui/scroll/list-view.ts';
import type { Widget } from '../ui/widget.ts';
import { ActionManagerEx } from './action-manager-ex.ts';
import { ExportFiles, NodeBudget } from './export-files.ts';
import { ScreenAssets } from './screen-assets.ts';
import { WIDGET_CLASSES } from './widget-classes.ts';
import { applyAppearance, applyPlacement } from './widget-options.ts';

/** The first version whose resources have a type, and whose children are placed from their parent's anchor. */
const FIRST_LATER_VERSION = 250;

/** A widget class of the game's own. */
export interface CustomWidgetClass {
  create(): Widget | undefined;
  /** @param json What the editor stored for the class. */
  configure(className: string, widget: Widget, json: string): void;
}

/** 1600 for `1.6.0.0`, and 0 for anything shorter. */
export function versionNumber(version: string): number {
  if (version.length < 7) return 0;
  const parts = version.split('.', 4).map((part) => Number.parseInt(part, 10) || 0);
  return parts.reduce((sum, part, i) => sum + part * 10 ** (3 - i), 0);
}

function adopt(parent: Widget, child: Widget, isEarly: boolean): void {
  if (parent instanceof ListView) return parent.insert(child);
  if (!(parent instanceof Layout) && !isEarly) {
    const { anchor, anchorInPoints } = parent;
    const { x, y } = child.positionPercent;
    if (child.positionType === 'percent') child.positionPercent = { x: x + anchor.x, y: y + anchor.y };
    child.setPosition(child.x + anchorInPoints.x, child.y + anchorInPoints.y);
  }
  parent.addChild(child);
}

/** Makes widgets from the screens that Cocos Studio 1's UI editor exports, as JSON or in binary. */
export class GUIReader extends Resource {
  /** That of the last file. */
  folder = '';
  readonly customClasses = new Map<string, CustomWidgetClass>();

  constructor(private readonly engine: Engine) {
    super();
  }

  /** Its actions go to `ActionManagerEx`. A file that is missing or damaged gives a warning and `undefined`. */
  load(name: string): Widget | undefined {
    const { engine } = this;
    this.folder = folderOf(name);
    return engine.service(ExportFiles).load(name, (file) => {
      if (!file.has('widgetTree')) throw new Error('it is not a screen of Cocos Studio 1: it has no "widgetTree"');
      const assets = new ScreenAssets(engine, name, versionNumber(file.text('version')) < FIRST_LATER_VERSION);
      for (const plist of file.texts('textures')) assets.loadAtlas(plist);
      const root = this.build(file.object('widgetTree'), { name, assets, budget: new NodeBudget() }, 0);
      if (!root) return undefined;
      if (root.width === 0 && root.height === 0) root.setSize(file.number('designWidth'), file.number('designHeight'));
      engine.service(ActionManagerEx).add(name, file.object('animation'), root);
      return root;
    });
  }

  private build(
    data: Fields,
    load: { name: string; assets: ScreenAssets; budget: NodeBudget },
    depth: number,
  ): Widget | undefined {
    load.budget.spend(depth);
    const [className, options] = [data.text('classname'), data.object('options')];
    const standard = WIDGET_CLASSES.find(({ names }) => names.includes(className));
    const custom = standard ? undefined : this.customClasses.get(className);
    const widget = standard ? new standard.type(this.engine) : custom?.create();
    if (!widget) {
      this.engine.warn(
        `"${load.name}" has a widget of the unknown class ${JSON.stringify(className.slice(0, 40))}, which is left out`,
      );
      return undefined;
    }
    applyPlacement(autorelease(widget), options);
    (standard ?? WIDGET_CLASSES.find(({ type }) => widget instanceof type))?.apply(widget, options, load.assets);
    applyAppearance(widget, options);
    custom?.configure(className, widget, options.text('customProperty'));
    for (const each of data.objects('children')) {
      const child = this.build(each, load, depth + 1);
      if (child) adopt(widget, child, load.assets.isEarly);
    }
    return widget;
  }
}
