import { swapRef } from '../ref.ts';
import { Component } from '../scene/components.ts';
import type { Node } from '../scene/node.ts';

/** Holds what an object of a scene shows, which becomes a child of the object's node. */
export class RenderComponent extends Component {
  override name = 'CCComRender';
  private _node: Node | undefined = undefined;

  get node(): Node | undefined {
    return this._node;
  }
  set node(node: Node | undefined) {
    this._node = swapRef(this._node, node);
  }

  override joined(owner: Node): void {
    if (this._node && !this._node.parent) owner.addChild(this._node);
  }

  protected override dispose(): void {
    this.node = undefined;
  }
}

/** Named values: those that scripts set, and under them those of a JSON file. */
export class AttributeComponent extends Component {
  override name = 'CCComAttribute';
  readonly values = new Map<string, number | boolean | string>();
  file: Readonly<Record<string, unknown>> = {};

  number(key: string, absent: number): number {
    const value = this.get(key);
    return value === undefined ? absent : (typeof value === 'string' ? Number.parseFloat(value) : Number(value)) || 0;
  }

  flag(key: string, absent: boolean): boolean {
    const value = this.get(key);
    return value === undefined ? absent : !([false, 0, '0', 'false'] as unknown[]).includes(value);
  }

  text(key: string, absent: string): string {
    return String(this.get(key) ?? absent);
  }

  private get(key: string): number | boolean | string | undefined {
    const value = this.values.get(key) ?? (Object.hasOwn(this.file, key) ? this.file[key] : undefined);
    return typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string' ? value : undefined;
  }
}

/** Marks an object for the game's own C++ to control. */
export class ControllerComponent extends Component {
  override name = 'CCComController';
}
