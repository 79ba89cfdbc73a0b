server = {}
