data "keystore_file" "server" {
  path = keystore_file.server.path
}

output "expiry" {
  value = data.keystore_file.server.entries["web"].not_after
}
