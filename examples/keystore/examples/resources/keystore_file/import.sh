# The id is the file's path. The provider's password must open it.
tofu import keystore_file.server server.p12
