more_regions = { AF_SOUTH_1 = 3 }
