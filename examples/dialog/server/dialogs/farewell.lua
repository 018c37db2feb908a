function dlgMain(ui)
  local gift = args.coins > 0 and (" Take these %d coins too, for the road."):format(args.coins) or ""
  ui:setTitle("The Keeper")
  ui:setText(("There: one %s flame, and no wind will put it out.%s"):format(args.flame, gift))
  ui:addButton("Thank you!", function()
    ui:close()
  end)
end
