return {
  --- What /world and /dialogs follow, such as "wss://example.com". When empty, they are at the page's own address.
  server = "",
}
