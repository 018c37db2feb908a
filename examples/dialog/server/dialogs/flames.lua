local LABELS = {
  amber = "Amber, like a hearth.",
  ice = "Ice blue, like the shards.",
  rose = "Rose, like the dawn.",
}

function dlgMain(ui)
  ui:setTitle("The Keeper")
  ui:setText("Gladly. Which flame shall I light for you?")
  for _, flame in ipairs(args.flames) do
    ui:addButton(LABELS[flame], function()
      ui:send(flame)
    end)
  end
end
