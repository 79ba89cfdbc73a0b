variable "eu_nodes" {
  type = number
}

resource "lab_cluster" "main" {
  name = "orders"

  replication_specs {
    num_shards = 1

    regions_config {
      region_name     = "EU"
      electable_nodes = var.eu_nodes
    }

    regions_config {
      region_name     = "US"
      electable_nodes = 2
    }
  }
}
