terraform {
  required_providers {
    null = { source = "hashicorp/null", version = ">= 3" }
  }
}

provider "null" {
  alias = "other"
}

resource "null_resource" "counted" {
  count    = 2
  provider = null.other
  triggers = { n = count.index }
}

resource "terraform_data" "keyed" {
  for_each = toset(["a", "b"])
  input    = each.key
}

resource "terraform_data" "old_name" {
  provisioner "local-exec" {
    command = "echo made"
  }
}

resource "terraform_data" "kept" {}

resource "terraform_data" "first" {
  triggers_replace = 1
  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "follower" {
  depends_on = [terraform_data.first]
  lifecycle {
    replace_triggered_by = [terraform_data.first]
    postcondition {
      condition     = self.id != ""
      error_message = "No id."
    }
  }
}

module "child" {
  source = "./child"
  count  = 2
  name   = "${terraform_data.keyed["a"].input}${count.index}"
}
