package dev.tenon.proto.internal.wire;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.value.Path;
import java.util.ArrayList;
import java.util.List;

/** Diagnostics, the paths that they point at, and deferrals, to and from messages. */
final class Reports {
  private Reports() {}

  static List<Wire.Diagnostic> encode(List<Diagnostic> diagnostics) {
    List<Wire.Diagnostic> messages = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics) {
      Wire.Diagnostic.Builder out =
          Wire.Diagnostic.newBuilder()
              .setSeverity(
                  diagnostic.isError()
                      ? Wire.Diagnostic.Severity.ERROR
                      : Wire.Diagnostic.Severity.WARNING)
              .setSummary(diagnostic.summary())
              .setDetail(diagnostic.detail());
      Path path = diagnostic.path();
      if (path != null && !path.isRoot()) {
        out.setAttribute(path(path));
      }
      messages.add(out.build());
    }
    return messages;
  }

  /** Whatever is not a warning counts as an error. */
  static List<Diagnostic> decode(List<Wire.Diagnostic> messages) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Wire.Diagnostic message : messages) {
      Diagnostic diagnostic =
          message.getSeverity() == Wire.Diagnostic.Severity.WARNING
              ? Diagnostic.warning(message.getSummary(), message.getDetail())
              : Diagnostic.error(message.getSummary(), message.getDetail());
      Path path = path(message.getAttribute());
      diagnostics.add(path.isRoot() ? diagnostic : diagnostic.atPath(path));
    }
    return diagnostics;
  }

  /** Stops at a set, since the stock protocol cannot name a member. */
  static Wire.AttributePath path(Path path) {
    return pattern(
        new Path(path.steps().stream().takeWhile(step -> !(step instanceof Path.Member)).toList()));
  }

  /** A member of a set becomes {@code [*]}. */
  static Wire.AttributePath pattern(Path path) {
    Wire.AttributePath.Builder out = Wire.AttributePath.newBuilder();
    for (Path.Step step : path.steps()) {
      Wire.AttributePath.Step.Builder next = Wire.AttributePath.Step.newBuilder();
      if (step instanceof Path.Attribute attribute) {
        next.setAttributeName(attribute.name());
      } else if (step instanceof Path.Key key) {
        next.setElementKeyString(key.key());
      } else if (step instanceof Path.Index index) {
        next.setElementKeyInt(index.index());
      } else {
        next.setEveryElement(true);
      }
      out.addSteps(next);
    }
    return out.build();
  }

  /** Stops at a step that it does not understand. */
  static Path path(Wire.AttributePath path) {
    List<Path.Step> steps = new ArrayList<>();
    for (Wire.AttributePath.Step step : path.getStepsList()) {
      long index = step.getElementKeyInt();
      if (step.hasAttributeName()) {
        steps.add(new Path.Attribute(step.getAttributeName()));
      } else if (step.hasElementKeyString()) {
        steps.add(new Path.Key(step.getElementKeyString()));
      } else if (step.hasElementKeyInt() && index >= 0 && index <= Integer.MAX_VALUE) {
        steps.add(new Path.Index((int) index));
      } else if (step.hasEveryElement()) {
        steps.add(Context.EVERY);
      } else {
        break;
      }
    }
    return new Path(steps);
  }

  static List<Path> paths(List<Wire.AttributePath> messages) {
    List<Path> paths = new ArrayList<>();
    for (Wire.AttributePath message : messages) {
      paths.add(path(message));
    }
    return paths;
  }

  static Wire.Deferred deferral(Reply.Deferral reason) {
    return Wire.Deferred.newBuilder()
        .setReason(Wire.Deferred.Reason.valueOf(reason.name()))
        .build();
  }

  static Reply.Deferral deferral(Wire.Deferred deferred) {
    return deferred.getReason() == Wire.Deferred.Reason.UNRECOGNIZED
        ? Reply.Deferral.UNKNOWN
        : Reply.Deferral.valueOf(deferred.getReason().name());
  }
}
