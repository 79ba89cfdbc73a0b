#set($type = $address.replaceFirst('.*/', ''))
terraform {
  required_providers {
    ${type} = { source = "${address}" }
  }
}

resource "${type}_note" "hello" {
  name = "hello"
  text = "Hello, world"
}

output "size" {
  value = ${type}_note.hello.size_bytes
}
