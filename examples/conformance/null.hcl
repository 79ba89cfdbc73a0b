resource "null_resource" "plain" {
  conformance {
    logical = true
  }
}

resource "null_resource" "triggered" {
  triggers = { version = "2" }
}

data "null_data_source" "sample" {
  inputs = { a = "b" }
}
