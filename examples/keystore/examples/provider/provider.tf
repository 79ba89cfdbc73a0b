terraform {
  required_providers {
    keystore = { source = "example.com/tenon/keystore" }
  }
}

variable "password" {
  type      = string
  sensitive = true
}

provider "keystore" {
  password = var.password
}
