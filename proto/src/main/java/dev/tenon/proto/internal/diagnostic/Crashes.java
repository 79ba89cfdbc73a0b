package dev.tenon.proto.internal.diagnostic;

/** Tells an exception that the SDK caught from an error that a provider meant to give. */
public final class Crashes {
  private static final String REMARK = "The provider did not handle this exception.";

  private Crashes() {}

  /** The detail of the error for such an exception. */
  public static String detail(String causes) {
    return causes + "\n\n" + REMARK;
  }

  public static boolean isReportedBy(Diagnostic diagnostic) {
    return diagnostic.isError() && diagnostic.detail().contains(REMARK);
  }
}
