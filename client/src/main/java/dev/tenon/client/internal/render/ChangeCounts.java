package dev.tenon.client.internal.render;

import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import java.util.List;

/** How many objects a plan or an apply acts on. A replacement adds one and destroys one. */
public record ChangeCounts(int imported, int added, int changed, int destroyed, int forgotten) {
  public static ChangeCounts of(List<ResourceChange> changes) {
    int imported = 0;
    int added = 0;
    int changed = 0;
    int destroyed = 0;
    int forgotten = 0;
    for (ResourceChange change : changes) {
      if (change.instance().isManaged()) {
        imported += change.importing() == null ? 0 : 1;
        added += change.action().creates() ? 1 : 0;
        changed += change.action() == Action.UPDATE ? 1 : 0;
        destroyed += change.action().deletes() ? 1 : 0;
        forgotten += change.action() == Action.FORGET ? 1 : 0;
      }
    }
    return new ChangeCounts(imported, added, changed, destroyed, forgotten);
  }

  /** Such as {@code Plan: 1 to add, 0 to change, 0 to destroy.} */
  public String planned() {
    return "Plan: " + list(" to import", " to add", " to change", " to destroy", " to forget");
  }

  /** Such as {@code Apply complete! Resources: 1 added, 0 changed, 0 destroyed.} */
  public String applied(PlanMode mode) {
    return mode == PlanMode.DESTROY
        ? "Destroy complete! Resources: " + destroyed + " destroyed."
        : "Apply complete! Resources: "
            + list(" imported", " added", " changed", " destroyed", " forgotten");
  }

  private String list(
      String imports, String adds, String changes, String destroys, String forgets) {
    return (imported == 0 ? "" : imported + imports + ", ")
        + (added + adds + ", " + changed + changes + ", " + destroyed + destroys)
        + (forgotten == 0 ? "." : ", " + forgotten + forgets + ".");
  }
}
