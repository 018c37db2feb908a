local Panel = require("moonstage.dialog.panel")
local Runner = require("moonstage.dialog.runner")
local kit = require("kit")

--- What a server might send: a caption, and the body of `dlgMain`.
local CHUNKS = {
  { "Values stay text", [[ui:setTitle("Smith"):setText("Hello, " .. args.name):addButton("Goodbye")]] },
  {
    "A long list scrolls",
    [[ui:setTitle("Ferry") for i = 1, 20 do ui:addButton("Island " .. i, function() ui:send(i):close() end) end]],
  },
  { "An endless loop", [[while true do pcall(error) end]] },
  { "A memory bomb", [[ui:setText(("x"):rep(2 ^ 30))]] },
  { "A reach for the engine", [[cc.Director:getInstance():endToLua()]] },
  { "A syntax error", [[ui:setText(]] },
}

local function open(body, result)
  result:setString("")
  Runner.new({
    source = "function dlgMain(ui) " .. body .. " end",
    name = "npc.lua",
    args = { name = '"]] .. <b>Ada</b>' },
    panel = Panel.new(),
    onSend = function(choice)
      result:setString("Sent " .. choice)
    end,
    onClose = function(failure)
      if failure then
        result:setString(failure.message)
      end
    end,
  }):start()
end

local function build(page)
  for index, chunk in ipairs(CHUNKS) do
    local tile = kit.tile(page, index, chunk[1])
    local button = kit.place(tile, kit.box(160, 48, kit.accents[4]), -80, 20)
    local result = kit.place(tile, kit.label("", 15, kit.accents[1]), 0, -40)
    result:setDimensions(260, 0):setHorizontalAlignment(cc.TEXT_ALIGNMENT_CENTER)
    kit.place(button, kit.label("Run the chunk", 17, kit.panel), 80, 24)
    kit.onTap(button, function()
      open(chunk[2], result)
    end)
  end
end

return { title = "Sandboxed dialogs", build = build }
