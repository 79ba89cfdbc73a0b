resource "tls_private_key" "edwards" {
  algorithm = "ED25519"
  conformance {
    logical = true
  }
}

resource "tls_private_key" "elliptic" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

ephemeral "tls_private_key" "sample" {
  algorithm = "ED25519"
}
