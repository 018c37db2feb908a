import { folderOf } from '../assets/paths.ts';
import type { Engine } from '../engine.ts';
import { Resource } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import type { Fields } from '../studio/export-file.ts';
import { Widget } from '../ui/widget.ts';
import { readTracks } from './action-frames.ts';
import { ActionNode, ActionObject } from './action-object.ts';

const keyOf = (file: string): string => file.slice(folderOf(file).length);

/** The first widget of each action tag. */
function indexWidgets(node: Node, byTag: Map<number, Widget>): Map<number, Widget> {
  if (node instanceof Widget && !byTag.has(node.actionTag)) byTag.set(node.actionTag, node);
  for (const child of node.children) indexWidgets(child, byTag);
  return byTag;
}

/** The actions of the screens that have been loaded. A screen is known by its file's name without the folder. */
export class ActionManagerEx extends Resource {
  private readonly byFile = new Map<string, readonly ActionObject[]>();

  constructor(private readonly engine: Engine) {
    super();
  }

  /** They take the place of those from the file's last load. */
  add(file: string, animation: Fields, root: Widget): void {
    const list = animation.objects('actionlist');
    const widgets = list.length > 0 ? indexWidgets(root, new Map()) : undefined;
    const actions = list.map((fields) => {
      const nodes = fields
        .objects('actionnodelist')
        .map(
          (each) =>
            new ActionNode(widgets?.get(each.integer('ActionTag')), readTracks(each.objects('actionframelist'))),
        );
      const [name, loops, unitSeconds] = [fields.text('name'), fields.flag('loop'), fields.number('unittime')];
      const totalSeconds = nodes.reduce((most, { length }) => Math.max(most, length), 0) * unitSeconds;
      return Object.assign(new ActionObject(this.engine), { name, loops, unitSeconds, totalSeconds, nodes });
    });
    for (const old of this.byFile.get(keyOf(file)) ?? []) old.release('its file was loaded again');
    this.byFile.set(
      keyOf(file),
      actions.map((action) => action.retain()),
    );
  }

  find(file: string, name: string): ActionObject | undefined {
    return this.byFile.get(keyOf(file))?.find((action) => action.name === name);
  }

  /** Stops them all, and lets go of them. */
  clear(): void {
    for (const action of [...this.byFile.values()].flat()) {
      action.stop();
      action.release('the actions were released');
    }
    this.byFile.clear();
  }
}
