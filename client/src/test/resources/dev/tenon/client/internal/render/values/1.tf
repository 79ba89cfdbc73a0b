variable "password" {
  type      = string
  default   = "hunter2"
  sensitive = true
}

variable "ports" {
  description = "Open ports"
  type        = list(number)
  default     = [22, 80, 443, 8080, 8443, 9000]
  validation {
    condition     = length(var.ports) > 0
    error_message = "Open one."
  }
}

resource "terraform_data" "shapes" {
  input = {
    ports    = var.ports
    labels   = tomap({ a = "1", "b c" = "2", d = "3" })
    zones    = toset(["x", "y", "z"])
    objects  = [{ name = "one", size = 1 }, { name = "two", size = 2.5 }]
    retyped  = "text"
    nothing  = null
    empty    = {}
    script   = "#!/bin/sh\necho one\necho two\n"
    policy   = jsonencode({ Version = 1, Statement = [{ Effect = "Allow", Action = ["get", "put"] }] })
    password = var.password
    quoted   = "tab\t\"quote\" \\ é <&>"
    big      = 12345678901234567890
  }
}

resource "random_shuffle" "order" {
  input   = ["a", "b", "c"]
  keepers = { one = "1", two = "2", secret = var.password }
}

resource "random_password" "admin" {
  length = 8
}

output "ports" {
  value = var.ports
}

output "mixed" {
  description = "Of every kind"
  value       = { text = "a\nb", set = toset([1, 2]), map = tomap({ k = true }), none = null, id = random_shuffle.order.id }
}

output "secret" {
  value     = random_password.admin.result
  sensitive = true
}

output "dropped" {
  value = "soon"
}

output "none" {
  value = tostring(null)
}
