provider "lab" {
  dir = "${path.module}/service"
}

resource "lab_server" "defaults" {}

resource "lab_server" "zeros" {
  name    = ""
  age     = 0
  enabled = false
  aliases = []
  tags    = {}
  subnets = []
}

resource "lab_route" "by_cidr" {
  destination_cidr_block = "192.0.2.0/24"
  gateway_id             = "gateway"
}

resource "lab_route" "by_prefix_list" {
  destination_prefix_list_id = "offices"
}

resource "lab_cluster" "one_region" {
  name = "orders"
  replication_specs {
    num_shards = 1
    regions_config {
      region_name     = "EU"
      electable_nodes = 3
    }
  }
}

resource "lab_cluster" "two_regions" {
  name = "orders"
  replication_specs {
    num_shards = 1
    regions_config {
      region_name     = "EU"
      electable_nodes = 5
    }
    regions_config {
      region_name = "US"
    }
  }
}

resource "lab_database" "small" {
  name     = "orders"
  password = "correct horse"
}

resource "lab_database" "large" {
  name     = "orders"
  size     = 20
  password = "correct horse"
}

resource "lab_database" "renamed" {
  name = "invoices"
}

resource "lab_secret" "first" {
  path  = "first"
  value = "battery staple"
}

resource "lab_secret" "moved" {
  path  = "second"
  value = "battery staple"
}

resource "lab_noop" "plain" {
  conformance {
    logical = true
  }
}
