-- The sources, sinks and pumps that go with socket.http. A source gives chunks and then nil; a sink takes them.
local source, sink, pump = {}, {}, {}
local ltn12 = { BLOCKSIZE = 2048, source = source, sink = sink, pump = pump }

local function failing(problem)
  return function()
    return nil, problem
  end
end

source.error, sink.error = failing, failing

---@return function
function source.empty()
  return function() end
end

---@param text? string
---@return function
function source.string(text)
  local sent = 0
  return function()
    local chunk = (text or ""):sub(sent + 1, sent + ltn12.BLOCKSIZE)
    sent = sent + #chunk
    return chunk ~= "" and chunk or nil
  end
end

--- Takes the results of `io.open`, and closes the file at its end.
---@param file? file*
---@param problem? string
---@return function
function source.file(file, problem)
  if not file then
    return failing(problem or "unable to open file")
  end
  return function()
    local chunk = file:read(ltn12.BLOCKSIZE)
    if not chunk then
      file:close()
    end
    return chunk
  end
end

---@return function
function sink.null()
  return function()
    return 1
  end
end

---@param chunks? string[]
---@return function
---@return string[] chunks
function sink.table(chunks)
  local list = chunks or {}
  return function(chunk)
    list[#list + 1] = chunk
    return 1
  end, list
end

--- Takes the results of `io.open`, and closes the file after the last chunk.
---@param file? file*
---@param problem? string
---@return function
function sink.file(file, problem)
  if not file then
    return failing(problem or "unable to open file")
  end
  return function(chunk)
    if chunk then
      return file:write(chunk)
    end
    file:close()
    return 1
  end
end

--- Moves one chunk.
---@param from function
---@param to function
---@return 1? more
---@return string? problem
function pump.step(from, to)
  local chunk, unread = from()
  local taken, unwritten = to(chunk, unread)
  return chunk and taken and 1 or nil, unread or unwritten
end

---@param from function
---@param to function
---@param step? function
---@return 1? done
---@return string? problem
function pump.all(from, to, step)
  local more, problem
  repeat
    more, problem = (step or pump.step)(from, to)
  until not more
  return not problem and 1 or nil, problem
end

return ltn12
