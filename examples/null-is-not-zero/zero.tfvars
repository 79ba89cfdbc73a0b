server = { name = "", age = 0, aliases = [] }
