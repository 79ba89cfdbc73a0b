resource "random_pet" "short" {
  conformance {
    logical = true
  }
}

resource "random_pet" "long" {
  length = 3
}

resource "random_id" "sample" {
  byte_length = 8
  conformance {
    logical = true
  }
}

resource "random_integer" "sample" {
  min = 1
  max = 9
  conformance {
    logical   = true
    import_id = "${self.result},${self.min},${self.max}"
  }
}

resource "random_password" "sample" {
  length = 16
  conformance {
    logical       = true
    import_id     = self.result
    import_ignore = ["bcrypt_hash"] # salted anew
  }
}

resource "random_uuid" "sample" {
  conformance {
    logical = true
  }
}

state "random_string" {
  version    = 1
  attributes = { id = "abcd", result = "abcd", length = 4, number = true }
}

ephemeral "random_password" "sample" {
  length = 16
}
