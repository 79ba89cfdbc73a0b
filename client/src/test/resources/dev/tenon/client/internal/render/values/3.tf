# Everything is destroyed.
