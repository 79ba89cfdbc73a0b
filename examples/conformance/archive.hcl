resource "archive_file" "first" {
  type                    = "zip"
  output_path             = "${path.module}/made.zip"
  source_content          = "first"
  source_content_filename = "note.txt"
  conformance {
    logical = true
  }
}

resource "archive_file" "second" {
  type                    = "zip"
  output_path             = "${path.module}/made.zip"
  source_content          = "second"
  source_content_filename = "note.txt"
}

data "archive_file" "sample" {
  type                    = "zip"
  output_path             = "${path.module}/read.zip"
  source_content          = "first"
  source_content_filename = "note.txt"
}
