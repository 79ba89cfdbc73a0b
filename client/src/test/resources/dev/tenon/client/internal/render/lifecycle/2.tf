provider "null" {
  alias = "other"
}

resource "null_resource" "counted" {
  count    = 1
  provider = null.other
  triggers = { n = count.index }
}

resource "terraform_data" "keyed" {
  for_each = toset(["a"])
  input    = each.key
}

resource "terraform_data" "new_name" {}

moved {
  from = terraform_data.old_name
  to   = terraform_data.new_name
}

resource "terraform_data" "first" {
  triggers_replace = 2
  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "follower" {
  lifecycle {
    replace_triggered_by = [terraform_data.first]
  }
}

resource "random_integer" "found" {
  min = 1
  max = 9
}

import {
  to = random_integer.found
  id = "5,1,9"
}

data "cloudinit_config" "later" {
  gzip = false
  part {
    content = terraform_data.first.id
  }
}

module "child" {
  source = "./child"
  count  = 1
  name   = "b"
}

check "named" {
  assert {
    condition     = module.child[0].name == "b"
    error_message = "Another name."
  }
}
