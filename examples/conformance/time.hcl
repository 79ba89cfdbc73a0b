resource "time_static" "first" {
  rfc3339 = "2020-01-01T00:00:00Z"
  conformance {
    logical = true
  }
}

resource "time_static" "second" {
  rfc3339 = "2021-01-01T00:00:00Z"
}

resource "time_offset" "one_day" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 1
  conformance {
    logical   = true
    import_id = "${self.base_rfc3339},,,1,,,"
  }
}

resource "time_offset" "two_days" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 2
  conformance {
    import_id = "${self.base_rfc3339},,,2,,,"
  }
}

resource "time_rotating" "sample" {
  rotation_years = 1
  conformance {
    logical = true
  }
}

resource "time_sleep" "sample" {
  create_duration = "1ms"
  conformance {
    logical   = true
    import_id = "1ms,"
  }
}
