package dev.tenon.proto.internal.diagnostic;

/** Tells a fault that the SDK caught from an error that a provider meant to give. */
public final class Crashes {
  private static final String REMARK = "The provider did not handle this exception.";

  private static final String INVALID_RESULT = "returned a result that cannot stand";

  private Crashes() {}

  /** How the error starts for code that returned what it must not. */
  public static String invalidResult(String doing) {
    return doing + " " + INVALID_RESULT;
  }

  public static boolean isInvalidResult(Diagnostic error) {
    return error.detail().contains(INVALID_RESULT);
  }

  /** The detail of the error for such an exception. */
  public static String detail(String causes) {
    return causes + "\n\n" + REMARK;
  }

  public static boolean isReportedBy(Diagnostic diagnostic) {
    return diagnostic.isError() && diagnostic.detail().contains(REMARK);
  }
}
