variable "size" {
  type = number
}

resource "time_sleep" "item" {
  count           = var.size
  create_duration = "10s"
}
