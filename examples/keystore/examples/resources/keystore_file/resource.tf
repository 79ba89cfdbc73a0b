resource "tls_private_key" "web" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "web" {
  private_key_pem       = tls_private_key.web.private_key_pem
  validity_period_hours = 24 * 90
  allowed_uses          = ["digital_signature", "server_auth"]
  subject {
    common_name = "web.example.com"
  }
}

resource "keystore_file" "server" {
  path = "server.p12"
  private_key {
    alias                 = "web"
    private_key_pem       = tls_private_key.web.private_key_pem
    certificate_chain_pem = tls_self_signed_cert.web.cert_pem
  }
}

resource "keystore_file" "truststore" {
  path            = "truststore.jks"
  format          = "jks"
  file_permission = "0644"
  trusted_certificate {
    alias           = "web"
    certificate_pem = tls_self_signed_cert.web.cert_pem
  }
}
