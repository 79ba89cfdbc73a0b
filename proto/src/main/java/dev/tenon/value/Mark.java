package dev.tenon.value;

/** A restriction that travels with a value, and with everything computed from it. */
public sealed interface Mark {
  /** Stored, but never shown. */
  Mark SENSITIVE = Plain.SENSITIVE;

  /** Lives for one phase of one run. */
  Mark EPHEMERAL = Plain.EPHEMERAL;

  /** The marks that carry no data. */
  enum Plain implements Mark {
    SENSITIVE,
    EPHEMERAL
  }

  /**
   * Neither stored nor shown, because of {@code no_store}.
   *
   * @param origin the attribute that it came from, such as {@code lab_database.d.password}
   */
  record Unstored(String origin) implements Mark {}
}
