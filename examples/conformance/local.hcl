resource "local_file" "first" {
  filename = "${path.module}/note.txt"
  content  = "first"
}

resource "local_file" "second" {
  filename        = "${path.module}/note.txt"
  content         = "second"
  file_permission = "0600"
}

resource "local_sensitive_file" "sample" {
  filename = "${path.module}/secret.txt"
  content  = "correct horse"
}

data "local_file" "sample" {
  filename = "${path.module}/local.hcl"
}
