package dev.tenon.client.internal.hcl.decode;

import dev.tenon.proto.internal.diagnostic.Diagnostic;

/** Words the faults of code that may never run, which OpenTofu lets pass. */
public enum Dormant {
  DYNAMIC_CONTENT("This becomes an error once the dynamic block makes a block."),
  PROVISIONER("This becomes an error if it still holds when the provisioner runs."),
  UNUSED_CONNECTION("This becomes an error once a provisioner uses the argument."),
  UNUSED_PROVIDER("This becomes an error once something uses the provider configuration.");

  private final String note;

  Dormant(String note) {
    this.note = note;
  }

  /** An error as a warning, which says when it will count. */
  public Diagnostic excuse(Diagnostic found) {
    return found.isError()
        ? found.withText(found.summary(), (found.detail() + "\n\n" + note).strip()).asWarning()
        : found;
  }
}
