import { Random } from '../../core/math/random.ts';

/**
 * What every program starts with. `show` prints without addresses or the order of `pairs`. `try` prints a function's
 * results or its error. Objects from `object` have every metamethod, and each of those yields where it can.
 */
const PRELUDE = `local function show(v, depth)
  if v ~= v then return "nan" elseif v == 0 then return "0" end
  if type(v) == "number" then return ("%.10g"):format(v) end
  if type(v) ~= "table" then return type(v) == "function" and "function" or tostring(v):sub(1, 200) end
  if depth then return "table" end
  local parts = {}
  for k, each in pairs(v) do parts[#parts + 1] = show(k, 1) .. "=" .. show(each, 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local function out(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = show((select(i, ...))) end
  print(table.concat(parts, " "))
  return ...
end
local function report(ok, ...) if ok then out(...) else out("error", describe((...))) end end
local function try(f, ...) report(pcall(f, ...)) end
local function pause(...) if coroutine.running() then coroutine.yield() end return ... end
local meta = { __call = function(self, ...) return pause(rawget(self, "n"), ...) end }
for name in ("add sub mul div mod pow concat lt le eq unm"):gmatch("%a+") do
  meta["__" .. name] = function(a, b) out(name, a, b) return pause(#name) end
end
function meta.__index(self, key) return pause(type(key) == "string" and #key or nil) end
function meta.__newindex(self, key, value) pause(out("newindex", key, value)) end
local function object(n) return setmetatable({ n = n }, meta) end
local Base = { size = 3, get = function(self, ...) return self.size, ... end }
local Derived = setmetatable({ name = "derived" }, { __index = Base })
local function instance() return setmetatable({}, { __index = Derived }) end
local function fit(v) return (tonumber(v) or getmetatable(v) == meta) and v or object(5) end
local function indexable(v) return type(v) == "table" and v or {} end
local fuel = 0
local function spent() fuel = fuel + 1 return fuel > 400 end
g1, g2 = 5, "7"
`;

/** Among them, keys that JavaScript gives a meaning to. */
const NAMES = [
  'x',
  'y',
  'size',
  'name',
  'length',
  'constructor',
  '__proto__',
  'toString',
  'caller',
  'sub',
  'v',
  'goto',
];
const STRINGS = [
  '""',
  '"a"',
  '"10"',
  '" 0x1F "',
  '"1e1"',
  '"0"',
  '"x"',
  '"\\0\\255\\n"',
  '[[");//]]',
  '"`${x}`"',
  '"length"',
];
const NUMBERS = ['0', '1', '2', '3', '4', '-1', '0.5', '7', '100', '2^31', '1e15', '0x10', '(1/0)'];

/** Writes random Lua programs that end, and that print the same on every correct runtime. */
class Author {
  scopes = [[]];
  count = 0;
  /** Of the function being written. */
  context = { vararg: true, loops: 0 };

  constructor(seed) {
    this.random = new Random(seed);
    // A function with labels runs in fewer forms.
    this.hasLabels = seed % 4 < 2;
  }

  pick = (items) => this.random.pick(items);
  choose = (...makers) => this.pick(makers)();
  some = (least, most, make) => Array.from({ length: Math.floor(this.random.between(least, most + 1)) }, make);
  fresh = () => (this.random.next() < 0.2 ? 'same' : `v${this.count++}`);
  variable = () => this.pick([...this.scopes.flat(), 'g1', 'g2']);

  /** Mostly made fit for an operation by a function of the prelude, so that most programs get past it. */
  mostly = (guard, text) => `${this.random.next() < 0.93 ? guard : ''}(${text})`;

  scoped(names, write) {
    this.scopes.push([...names]);
    const text = write();
    this.scopes.pop();
    return text;
  }

  atom() {
    const { pick, variable } = this;
    const number = () => pick(NUMBERS);
    const other = () => pick(['nil', 'true', 'false', 'object(1)', 'instance()', this.context.vararg ? '...' : '9']);
    return this.choose(variable, variable, variable, number, number, () => pick(STRINGS), other);
  }

  /** Usually a number, so that most arithmetic succeeds. */
  numeric(depth) {
    if (depth <= 0)
      return this.choose(
        () => this.pick(NUMBERS),
        () => `(tonumber((${this.atom()})) or 2)`,
        () => 'g1',
      );
    return `(${this.numeric(depth - 1)} ${this.pick(['+', '-', '*', '/', '%'])} ${this.numeric(depth - 2)})`;
  }

  list = (depth, least = 0) => this.some(least, 3, () => this.expression(depth - 1)).join(', ');

  expression(depth) {
    if (depth <= 0) return this.atom();
    const { pick } = this;
    const inner = () => this.expression(depth - 1);
    const operand = () => this.mostly('fit', inner());
    const base = () =>
      this.mostly(
        'indexable',
        this.choose(
          this.variable,
          () => this.table(depth),
          inner,
          () => 'instance()',
        ),
      );
    return this.choose(
      () => this.atom(),
      () => this.numeric(depth),
      () => `${inner()} ${pick(['and', 'or', 'and', 'or', '==', '~='])} ${inner()}`,
      () => `${this.numeric(1)} ${pick(['<', '<=', '>', '>='])} ${this.numeric(1)}`,
      () => `${operand()} ${pick(['+', '-', '*', '/', '%'])} ${operand()}`,
      () => `${this.mostly('object', inner())} ${pick(['<', '>=', '=='])} ${this.mostly('object', inner())}`,
      () =>
        `(${this.choose(
          () => pick(STRINGS),
          () => '12',
          () => 'object(2)',
          () => this.mostly('type', 'nil'),
        )} .. ${pick(STRINGS)} .. type((${inner()})))`,
      () =>
        this.choose(
          () => `not ${inner()}`,
          () => `- ${operand()}`,
          () => `#${pick(STRINGS)}`,
          () => `(${inner()})`,
        ),
      () =>
        this.choose(
          () => `${base()}.${pick(NAMES)}`,
          () => `${base()}[ ${inner()} ]`,
        ),
      () => this.table(depth),
      () => this.func(depth),
      () => this.call(depth),
    );
  }

  call(depth) {
    const args = this.list(depth);
    return this.choose(
      () => `out(${args})`,
      () => `pause(${args})`,
      () => `(${this.func(depth)})(${args})`,
      () => `${this.mostly('object', this.variable())}(${args})`,
      () => `try(${[this.variable(), args].filter(Boolean).join(', ')})`,
      () => `instance():get(${args})`,
      () => `object(3)(${args})`,
      () => `select("#", ${args || 'nil'})`,
      () => `("%s"):rep(2):len(${args})`,
      () => `unpack({ ${args} }, 1, 3)`,
    );
  }

  table(depth) {
    const inner = () => this.expression(depth - 1);
    const names = NAMES.filter(() => this.random.next() < 0.15).map((name) => `${name} = ${inner()}`);
    const keyed = this.some(0, 1, () => `[${this.pick(['0', '-1', '1.5', '9', 'true', '"7"'])}] = ${inner()}`);
    return `{ ${[...names, ...keyed, ...this.some(0, 3, inner)].join(', ')} }`;
  }

  func(depth, name = '') {
    const outer = this.context;
    const parameters = this.some(0, 2, this.fresh);
    this.context = { vararg: this.random.next() < 0.5, loops: 0 };
    const signature = [...parameters, ...(this.context.vararg ? ['...'] : [])].join(', ');
    const body = this.scoped(parameters, () => `${this.statements(depth - 1)}\nreturn ${this.list(depth)}`);
    this.context = outer;
    return `function ${name}(${signature}) if spent() then return end\n${body}\nend`;
  }

  statements = (depth) => this.some(1, 3, () => `${this.statement(depth)};`).join('\n');
  block = (depth, names = []) => this.scoped(names, () => this.statements(depth - 1));

  declare(names) {
    this.scopes.at(-1).push(...names);
    return names.join(', ');
  }

  loop(depth) {
    const [a, b, label] = [this.fresh(), `v${this.count++}`, `again${this.count++}`];
    const body = (...names) => {
      this.context.loops++;
      const skip = `if ${this.scoped(names, () => this.expression(1))} then goto ${label} end`;
      const block = `do ${this.block(depth, names)} end`;
      const text = this.hasLabels ? `${skip}\n${block}\n::${label}::` : block;
      this.context.loops--;
      return text;
    };
    return this.choose(
      () => `for ${a} = ${this.pick(['1, 3', '3, 1, -1', '"1", 2, 0.5', '2, 1', '1, 2, #"a"'])} do ${body(a)} end`,
      () => `for ${a}, ${b} in ipairs({ ${this.list(depth)} }) do ${body(a, b)} end`,
      () => `for ${a}, ${b} in pairs({ ${this.pick(NAMES)} = ${this.expression(1)} }) do ${body(a, b)} end`,
      () =>
        `for ${a}, ${b} in function(limit, i) if i < limit then return pause(i + 1, "v") end end, 2, 0 do ${body(a, b)} end`,
      () => `do local n = 0 while n < 2 do n = n + 1 ${body()} end end`,
      () => `do local n = 0 repeat local done = n > 0 n = n + 1 ${body()} until done end`,
      () =>
        !this.hasLabels
          ? this.loop(depth)
          : `do local n = 0 ::${label}:: n = n + 1 do ${this.block(depth)} end if n < 2 then goto ${label} end end`,
    );
  }

  statement(depth) {
    const base = () => this.mostly('indexable', this.variable());
    const target = () =>
      this.choose(
        this.variable,
        this.variable,
        () => `${base()}.${this.pick(NAMES)}`,
        () => `${base()}[${this.pick(NUMBERS)}]`,
      );
    const simple = [
      () => {
        const values = this.list(depth + 1, 1);
        return `local ${this.declare(this.some(1, 3, this.fresh))} = ${values}`;
      },
      () => `${this.variable()} = ${this.expression(depth)}`,
      () => `out(${this.list(depth + 1, 1)})`,
    ];
    if (depth <= 0) return this.choose(...simple);
    return this.choose(
      ...simple,
      () => `do ${this.some(1, 3, target).join(', ')} = ${this.list(depth, 1)} end`,
      () => `try(${this.func(depth)}, ${this.list(depth, 1)})`,
      () => `local ${this.func(depth, this.declare([this.fresh()]))}`,
      () =>
        `if ${this.expression(depth)} then ${this.block(depth)} elseif ${this.expression(1)} then ${this.block(depth)} else ${this.block(depth)} end`,
      () => `if ${this.expression(1)} then ${this.context.loops > 0 ? 'break' : `return ${this.list(depth)}`} end`,
      () => this.loop(depth),
      () => this.loop(depth),
    );
  }
}

/** The program needs a global `describe`, which turns an error into what is printed of it. Odd seeds run in a coroutine. */
export function program(seed) {
  const author = new Author(seed);
  const shared = `local ${author.declare(['s1', 's2', 's3', 's4'])} = 1, {}, object(4), function(...) return ... end`;
  const parts = author.some(8, 8, () => `try(${author.func(4)}, 1, "2", nil)`).join('\n');
  const run =
    seed % 2
      ? 'local co = coroutine.create(main) repeat assert(coroutine.resume(co)) until coroutine.status(co) == "dead"'
      : 'main()';
  return `${PRELUDE}local function main()\n${shared}\n${parts}\nout(s1, s2, s3, g1, g2)\nend\n${run}`;
}
