package dev.tenon.bench;

import java.util.List;

/**
 * One job, at one size.
 *
 * @param folder under {@code bench/workloads}, or "chain" or "layers", which are generated
 */
record Workload(String name, String folder, int size, Job job) {
  enum Job {
    PLAN,
    APPLY,
    /** Applies with a slot for every instance. */
    APPLY_AT_ONCE,
    /** Plans over the state of an earlier apply. */
    REPLAN,
    /** Plans an edit to the first link of an applied chain, which replaces every link. */
    EDIT,
    /** Plans an edit to one of many objects that are slow to read. */
    REMOTE_EDIT,
    /** Adds no_store to the instances of an earlier apply. */
    SCRUB,
    /** Runs a test file with as many mocked runs as the size. */
    TEST
  }

  static final List<Workload> RACES =
      List.of(
          new Workload("small", "flat", 10, Job.PLAN),
          new Workload("wide", "flat", 10_000, Job.PLAN),
          // The peers' time and memory grow with the square of this size.
          new Workload("paired", "paired", 1_000, Job.PLAN),
          new Workload("modules", "modules", 1_000, Job.PLAN),
          new Workload("apply", "flat", 2_000, Job.APPLY),
          new Workload("replan", "flat", 2_000, Job.REPLAN),
          new Workload("edit", "remote", 1_000, Job.REMOTE_EDIT),
          new Workload("aws", "aws", 100, Job.PLAN),
          new Workload("test", "mocked", 50, Job.TEST),
          new Workload("sdk-small", "lab", 10, Job.PLAN),
          new Workload("sdk-wide", "lab", 10_000, Job.PLAN));

  /**
   * Each is also run at ten times its size. The largest use the lab provider, because the null
   * provider keeps about 50 KiB for each instance that it plans.
   */
  static final List<Workload> GROWTH =
      List.of(
          new Workload("instances", "lab", 10_000, Job.PLAN),
          new Workload("state", "lab", 5_000, Job.REPLAN),
          new Workload("chain", "chain", 500, Job.PLAN),
          new Workload("causes", "chain", 500, Job.EDIT),
          new Workload("depends-on", "layers", 100, Job.PLAN),
          new Workload("depends-on-state", "layers", 100, Job.REPLAN),
          new Workload("keys", "keys", 2_000, Job.PLAN),
          new Workload("files", "files", 2_000, Job.PLAN),
          new Workload("go-instances", "flat", 2_000, Job.PLAN),
          new Workload("no-store", "secrets", 400, Job.SCRUB),
          new Workload("in-flight", "slow", 300, Job.APPLY_AT_ONCE));

  Workload sized(int other) {
    return new Workload(name, folder, other, job);
  }

  Workload in(String other) {
    return new Workload(name, other, size, job);
  }

  /** The size of the run that warms the caches. */
  int warmingSize() {
    return job == Job.TEST ? 1 : 100;
  }

  boolean startsApplied() {
    return job == Job.REPLAN || job == Job.EDIT || job == Job.REMOTE_EDIT;
  }

  String[] command(boolean isTenon) {
    return switch (job) {
      case PLAN, REPLAN -> new String[] {"plan"};
      case TEST -> new String[] {"test"};
      case EDIT -> new String[] {"plan", "-var=first=1"};
      case REMOTE_EDIT ->
          isTenon
              ? new String[] {"plan", "-var=first=1", "-minimal-refresh"}
              : new String[] {"plan", "-var=first=1"};
      case APPLY, SCRUB -> new String[] {"apply", "-auto-approve"};
      case APPLY_AT_ONCE -> new String[] {"apply", "-auto-approve", "-parallelism=" + size};
    };
  }

  /** What a run must print to count. */
  String proof() {
    int objects =
        switch (folder) {
          case "paired", "modules", "layers" -> 2 * size;
          case "aws" -> size + 1;
          default -> size;
        };
    return switch (job) {
      case PLAN -> "Plan: " + objects + " to add";
      case APPLY, APPLY_AT_ONCE -> "Resources: " + objects + " added";
      case REPLAN -> "No changes.";
      case TEST -> size + " passed, 0 failed";
      case EDIT -> "link" + (size - 2) + ".id, which goes back to null_resource.link0.triggers";
      case REMOTE_EDIT -> "Plan: 0 to add, 1 to change";
      case SCRUB -> objects + " changed";
    };
  }
}
