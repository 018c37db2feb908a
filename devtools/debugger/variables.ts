import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Binder } from '../../bindings/tolua/binder.ts';
import { messageOf } from '../../core/errors.ts';
import type { DebugFrame } from '../../vm/debug.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Context, FrameEvaluator } from './frame-evaluator.ts';
import { fieldsOf, localsOf, type Member, type MemberGroup, membersOf, membersOfVariables } from './members.ts';
import { previewOf } from './preview.ts';

/** More members are shown in groups. */
const MAX_MEMBERS = 200;

type Listed = readonly (Member | MemberGroup)[];
export type Described = Pick<DebugProtocol.Variable, 'value' | 'type' | 'variablesReference'>;

function grouped(members: Listed): Listed {
  if (members.length <= MAX_MEMBERS) return members;
  const size = MAX_MEMBERS ** Math.floor(Math.log(members.length - 1) / Math.log(MAX_MEMBERS));
  return Array.from({ length: Math.ceil(members.length / size) }, (_, i) => {
    const part = members.slice(i * size, (i + 1) * size);
    return { name: `${part[0].name} ... ${part[part.length - 1].name}`, members: () => part };
  });
}

/** The values that the client has been shown, by the references with which it asks for their members. */
export class Variables {
  private readonly containers = new Map<number, { context: Context; members: MemberGroup['members'] }>();
  private lastReference = 0;

  constructor(
    private readonly lua: Binder,
    private readonly evaluator: FrameEvaluator,
  ) {}

  clear(): void {
    this.containers.clear();
  }

  scopesOf(frame: DebugFrame): DebugProtocol.Scope[] {
    const scope = (name: string, members: MemberGroup['members']): DebugProtocol.Scope => ({
      name,
      variablesReference: this.add(frame, members),
      expensive: name === 'Globals',
    });
    return [
      { ...scope('Locals', () => localsOf(frame)), presentationHint: 'locals' },
      scope('Upvalues', () => membersOfVariables(frame.upvalues())),
      scope('Globals', () => this.globalsOf(frame)),
    ];
  }

  list(reference: number): DebugProtocol.Variable[] {
    const { context, members } = this.find(reference);
    return this.evaluator.run(context.target, () =>
      grouped(members()).map((member) => {
        const { name } = member;
        if ('members' in member) return { name, value: '', variablesReference: this.add(context, member.members) };
        const presentationHint = member.set ? undefined : { attributes: ['readOnly'] };
        return { name, evaluateName: member.expression, presentationHint, ...this.read(context, member) };
      }),
    );
  }

  /** @param source Lua, which is evaluated in the frame from which the member was reached. */
  assign(reference: number, name: string, source: string): Described {
    const { context, members } = this.find(reference);
    return this.evaluator.run(context.target, () => {
      const member = members().find((each) => each.name === name);
      if (!member || 'members' in member || !member.set) throw new Error(`${name} cannot be changed`);
      member.set(this.evaluator.expression(source, context));
      return this.read(context, member);
    });
  }

  /** Several values are shown on one line, and expand to each. */
  describe(context: Context, values: readonly LuaValue[], expression: string | undefined): Described {
    const { lua } = this;
    const { target } = context;
    const each = values.map((value, i): Member => ({ name: `[${i + 1}]`, expression: undefined, get: () => [value] }));
    const members = values.length > 1 ? () => each : membersOf(lua, target, values[0], expression);
    return {
      value: this.evaluator.run(target, () => values.map((value) => previewOf(lua, target, value)).join(', ')),
      type: values.length === 1 ? target.vm.typeOf(values[0]) : undefined,
      variablesReference: members ? this.add(context, members) : 0,
    };
  }

  /** An environment of a script's own, such as a dialog's, inherits the rest. */
  private globalsOf({ target, environment }: DebugFrame): Listed {
    const { vm } = target;
    const own = fieldsOf(this.lua, target, environment, '');
    if (environment === vm.globals) return own;
    return [...own, { name: '(shared)', members: () => fieldsOf(this.lua, target, vm.globals, '') }];
  }

  private read(context: Context, member: Member): Described {
    try {
      return this.describe(context, member.get(), member.expression);
    } catch (error) {
      return { value: `<${messageOf(error)}>`, variablesReference: 0 };
    }
  }

  private add(context: Context, members: MemberGroup['members']): number {
    this.containers.set(++this.lastReference, { context, members });
    return this.lastReference;
  }

  private find(reference: number): { context: Context; members: MemberGroup['members'] } {
    const container = this.containers.get(reference);
    if (!container) throw new Error('the game has moved on since that value was shown');
    return container;
  }
}
