-- The server sends this chunk, and the game runs it in a sandbox. Edit it and talk again.
function dlgMain(ui)
  ui:setTitle("The keeper")
  if args.left > 0 then
    ui:setText(("A clear night! I have %d of my coins left for you."):format(args.left))
    ui:addButton("Take one", function()
      ui:send("take")
    end)
  else
    ui:setText("My pockets are empty.")
  end
  ui:addButton("Good night")
end
