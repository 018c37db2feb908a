function dlgMain(ui)
  ui:setText("Your receipt is " .. args.receipt)
  ui:addButton("Goodbye")
end
