local mail = { unread = 2 }

function mail.hasNews()
  return mail.unread > 5
end

return mail
