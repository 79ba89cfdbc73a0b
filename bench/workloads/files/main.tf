variable "size" {
  type = number
}

# The benchmark writes items.yaml, with a number for each instance.
resource "terraform_data" "item" {
  count = var.size
  input = {
    own     = yamldecode(file("items.yaml"))["item${count.index}"]
    highest = max(values(yamldecode(file("items.yaml")))...)
    digest  = filesha256("items.yaml")
  }
}
