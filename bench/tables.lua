-- Uses of tables that are easy to make slow. Prints each one's name and its seconds, once it is warm.
-- luacheck: ignore 241 512
local function measure(name, work)
  work()
  local start = os.clock()
  work()
  print(name, os.clock() - start)
end

local function filled(keys, count)
  local t = {}
  for i = 1, count do
    t[keys[i]] = i
  end
  return t
end

local COUNT = 20000
local SIZES = { 4, 15, 30, 1000 }

local USES = {
  fill = function(keys)
    for _ = 1, 10 do
      filled(keys, COUNT)
    end
  end,
  ["small sets, all different"] = function(keys)
    for i = 1, 50000 do
      local t = {}
      t[keys[i % 1000 + 1]], t[keys[i % 777 + 1]], t[keys[i % 31 + 1]] = 1, 2, 3
    end
  end,
  ["drain by pairs"] = function(keys)
    local t = filled(keys, COUNT)
    for _ = 1, COUNT do
      for key in pairs(t) do
        t[key] = nil
        break
      end
    end
  end,
  ["drain by next"] = function(keys)
    local t = filled(keys, COUNT)
    while next(t) do
      t[next(t)] = nil
    end
  end,
  ["toggle one key"] = function(keys)
    local t, key = filled(keys, COUNT), keys[1]
    for _ = 1, 200000 do
      t[key] = nil
      t[key] = true
    end
  end,
  churn = function(keys)
    local t = {}
    for i = 1, 200000 do
      t[keys[i % COUNT + 1]], t[keys[(i - 100) % COUNT + 1]] = true, nil
    end
  end,
  ["test for emptiness"] = function(keys)
    for _, size in ipairs(SIZES) do
      local t = filled(keys, size)
      for _ = 1, 50000 do
        assert(next(t))
      end
    end
  end,
  copy = function(keys)
    for _, size in ipairs(SIZES) do
      local t = filled(keys, size)
      for _ = 1, 30000 / size do
        local copy = {}
        for key, value in pairs(t) do
          copy[key] = value
        end
        assert(next(copy))
      end
    end
  end,
}

local kinds = { words = {}, ids = {}, objects = {}, numbers = {} }
for i = 1, COUNT do
  kinds.words[i], kinds.ids[i], kinds.objects[i], kinds.numbers[i] = "k" .. i .. "x", tostring(1000 + i), {}, 1000 * i
end
for use, work in pairs(USES) do
  for kind, keys in pairs(kinds) do
    measure(use .. ": " .. kind, function()
      work(keys)
    end)
  end
end

for name, step in pairs({ queue = 1, ["queue at negative indices"] = -1 }) do
  measure(name, function()
    local queue = { last = 0 }
    for i = 1, 200000 do
      queue.last = queue.last + step
      queue[queue.last], queue[queue.last - 100 * step] = i, nil
    end
  end)
end

measure("stack at a power of two", function()
  local stack = {}
  for i = 1, 2 ^ 16 - 1 do
    stack[i] = i
  end
  for i = 1, 100000 do
    table.insert(stack, i)
    table.remove(stack)
  end
end)
