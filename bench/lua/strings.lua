-- Building and picking apart the lines of a chat log.
return function()
  local total = 0
  for round = 1, 150 do
    local lines = {}
    for i = 1, 100 do
      lines[#lines + 1] = string.format("[%02d:%02d] ", round % 24, i % 60)
        .. "player"
        .. i
        .. " got "
        .. round
        .. " gold"
    end
    local log = table.concat(lines, "\n")
    for name, amount in log:gmatch("(%w+) got (%d+)") do
      total = total + #name:upper():sub(2) + tonumber(amount)
    end
    total = total + #log:gsub("gold", "coins")
  end
  return total
end
