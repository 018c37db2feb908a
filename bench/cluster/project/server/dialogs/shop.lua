function dlgMain(ui)
  ui:setTitle("Smith")
  ui:setText(("A sword is %d gold."):format(args.price))
  if args.canBuy then
    ui:addButton("Buy it", function()
      ui:send("buy")
    end)
  end
  ui:addButton("Not today")
end
