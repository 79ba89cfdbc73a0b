variable "size" {
  type = number
}

locals {
  names = { for pair in setproduct(range(var.size / 100), range(100)) : join("-", pair) => pair[0] }
}

resource "terraform_data" "item" {
  count = var.size
  input = keys(local.names)[count.index]
}
