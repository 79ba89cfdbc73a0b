package dev.tenon.client.internal.json;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.plan.Progress.Work;
import dev.tenon.client.internal.render.ProgressEvent;
import dev.tenon.client.internal.render.ProgressEvent.Kind;
import java.util.Objects;

/** Progress events as the messages of the machine-readable interface. */
final class HookJson {
  private HookJson() {}

  /** The type of the event's message; "" if it has none. */
  static String type(ProgressEvent event) {
    if (event.work() == Work.REFRESH) {
      return event.kind() == Kind.STARTED
          ? "refresh_start"
          : event.kind() == Kind.FINISHED ? "refresh_complete" : "";
    }
    if (event.work() == Work.IMPORT) {
      return "";
    }
    boolean ephemeral =
        event.work() == Work.OPEN || event.work() == Work.RENEW || event.work() == Work.CLOSE;
    return switch (event.kind()) {
      case STARTED -> ephemeral ? "ephemeral_action_started" : "apply_start";
      case RUNNING -> ephemeral ? "" : "apply_progress";
      case FINISHED -> ephemeral ? "ephemeral_action_complete" : "apply_complete";
      case FAILED -> ephemeral ? "" : "apply_errored";
      case IMPORTED -> "";
      case PROVISIONING -> "provision_start";
      case PROVISIONER_OUTPUT -> "provision_progress";
      case PROVISIONED -> "provision_complete";
      case PROVISIONER_FAILED -> "provision_errored";
      case TALLY -> "apply_tally";
    };
  }

  static String message(ProgressEvent event) {
    return event.kind() == Kind.PROVISIONER_OUTPUT
        ? event.address() + ": (" + event.provisioner() + "): " + event.output().stripTrailing()
        : event.message();
  }

  static void write(ProgressEvent event, JsonOut out) {
    ProgressEvent.Tally tally = event.tally();
    if (tally != null) {
      out.field("done").number(tally.done());
      out.field("steps").number(tally.steps());
      out.field("running").number(tally.running());
      return;
    }
    writeAddress("resource", Objects.requireNonNull(event.address()).instance(), out);
    if (!event.provisioner().isEmpty()) {
      out.field("provisioner").text(event.provisioner());
      out.optionalText("output", event.output());
      return;
    }
    boolean refresh = event.work() == Work.REFRESH;
    out.optionalText(
        "action",
        refresh ? "" : event.work() == Work.FORGET ? "remove" : JsonOut.lowerCase(event.work()));
    out.optionalText("id_key", event.label().key());
    out.optionalText("id_value", event.label().value());
    if (!refresh && event.kind() != Kind.STARTED) {
      out.field("elapsed_seconds").number(event.seconds());
    }
  }

  static void writeAddress(String field, ResourceInstance instance, JsonOut out) {
    Resource resource = instance.resource();
    out.field(field)
        .object(
            () -> {
              out.field("addr").text(instance.toString());
              out.field("module").text(instance.module().toString());
              out.field("resource").text(resource.toString() + instance.key());
              out.field("implied_provider").text(resource.type().split("_", 2)[0]);
              out.field("resource_type").text(resource.type());
              out.field("resource_name").text(resource.name());
              out.field("resource_key").key(instance.key());
            });
  }
}
