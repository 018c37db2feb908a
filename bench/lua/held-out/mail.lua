-- Mail from a server: queries escaped and parsed, templates filled in, and the box saved as lines of fields.
local TEMPLATES = {
  "Dear {name}, you came <b>{rank}</b> in the arena and won {gold} gold.",
  "{name} has asked to join your guild. Their power is <b>{gold}</b>.",
  "The siege ends at {time}. Your rank is {rank}, {name}!",
}

local function escape(text)
  return (text:gsub("[^%w_.]", function(symbol)
    return string.format("%%%02X", symbol:byte())
  end))
end

local function unescape(text)
  return (text:gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

local function grouped(amount)
  local text, count = tostring(amount), 1
  while count > 0 do
    text, count = text:gsub("^(%d+)(%d%d%d)", "%1,%2")
  end
  return text
end

local function receive(query)
  local fields = {}
  for key, value in query:gmatch("([^&=]+)=([^&]*)") do
    fields[key] = unescape(value)
  end
  fields.gold = grouped(fields.gold)
  local body = TEMPLATES[tonumber(fields.kind)]:gsub("{(%a+)}", fields):gsub("</?b>", "")
  return { id = tonumber(fields.id), sender = fields.name:lower(), body = body, share = fields.rank / 8 }
end

local function store(box)
  local lines = {}
  for i, mail in ipairs(box) do
    lines[i] = string.format("%06d\t%-16s\t%.3f\t%s", mail.id, mail.sender, mail.share, mail.body)
  end
  return table.concat(lines, "\n")
end

local function restore(text)
  local box = {}
  for line in text:gmatch("[^\n]+") do
    local id, sender, share, body = line:match("^(%d+)\t(.-)%s*\t([%d.]+)\t(.*)$")
    box[#box + 1] = { id = tonumber(id), sender = sender, share = tonumber(share), body = body }
  end
  return box
end

return function()
  local total = 0
  for day = 1, 40 do
    local box = {}
    for i = 1, 60 do
      local time = string.format("%02d:%02d", i % 24, day)
      local query = "id=" .. day * 100 + i .. "&kind=" .. i % 3 + 1 .. "&name=" .. escape("Sir Knight #" .. i)
      box[i] = receive(query .. "&rank=" .. i .. "&gold=" .. day * i * 977 .. "&time=" .. escape(time))
    end
    for _, mail in ipairs(restore(store(box))) do
      total = total + mail.id + #mail.sender + #mail.body + mail.share
    end
  end
  return total
end
