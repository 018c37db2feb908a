local function offer(ui)
  ui:addButton(args.lantern and "Could I have another flame?" or "Could you spare a light?", function()
    ui:send("lantern")
  end)
end

local function explain(ui)
  ui:setText("The moon sheds a little each night, and the pieces land here. Gather all seven, and more will fall.")
  ui:clearButtons()
  offer(ui)
  ui:addButton("I will look for them.")
end

function dlgMain(ui)
  ui:setTitle("The Keeper")
  if args.lantern then
    ui:setText(("Back again? That %s flame suits you."):format(args.lantern))
  else
    ui:setText("A traveller, and with no lantern! The glade is a dim place to hunt for moon shards.")
  end
  offer(ui)
  ui:addButton("What are moon shards?", function()
    explain(ui)
  end)
end
