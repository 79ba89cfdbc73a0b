package dev.tenon.client.internal.config.variables;

import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Value;

/**
 * What was given for a root module's variable, before conversion, defaults and marks.
 *
 * @param range its text; outside files, in a source of its own
 */
public record GivenValue(Value value, Origin origin, SourceRange range) {
  public enum Origin {
    ENVIRONMENT,
    /** A file that is read because of its name. */
    AUTOMATIC_FILE,
    VAR_FILE_FLAG,
    VAR_FLAG,
    PROMPT
  }
}
