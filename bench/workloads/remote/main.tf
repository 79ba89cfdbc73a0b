terraform {
  required_providers {
    restapi = { source = "hashicorp/restapi" }
  }
}

variable "size" {
  type = number
}

variable "service" {
  type = string
}

variable "first" {
  type    = number
  default = 0
}

provider "restapi" {
  uri = var.service
}

resource "restapi_object" "item" {
  count = var.size
  path  = "/items"
  data  = jsonencode({ id = tostring(count.index), version = count.index == 0 ? var.first : 0 })
}
