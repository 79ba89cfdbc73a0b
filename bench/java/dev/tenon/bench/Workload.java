package dev.tenon.bench;

import java.util.List;

/**
 * One job, at one size.
 *
 * @param folder under {@code bench/workloads}, or "chain" for one that is generated
 */
record Workload(String name, String folder, int size, Job job) {
  enum Job {
    PLAN,
    APPLY,
    /** Plans over the state of an earlier apply. */
    REPLAN
  }

  static final List<Workload> RACES =
      List.of(
          new Workload("small", "flat", 10, Job.PLAN),
          new Workload("wide", "flat", 10_000, Job.PLAN),
          new Workload("paired", "paired", 2_000, Job.PLAN),
          new Workload("modules", "modules", 1_000, Job.PLAN),
          new Workload("apply", "flat", 2_000, Job.APPLY),
          new Workload("replan", "flat", 2_000, Job.REPLAN),
          new Workload("aws", "aws", 100, Job.PLAN),
          new Workload("sdk-small", "lab", 10, Job.PLAN),
          new Workload("sdk-wide", "lab", 10_000, Job.PLAN));

  /** Each is also run at ten times its size. */
  static final List<Workload> GROWTH =
      List.of(
          new Workload("instances", "flat", 10_000, Job.PLAN),
          new Workload("state", "flat", 5_000, Job.REPLAN),
          new Workload("chain", "chain", 500, Job.PLAN));

  Workload sized(int other) {
    return new Workload(name, folder, other, job);
  }

  Workload in(String other) {
    return new Workload(name, other, size, job);
  }

  /** What a run must print to count. */
  String proof() {
    int objects =
        switch (folder) {
          case "paired", "modules" -> 2 * size;
          case "aws" -> size + 1;
          default -> size;
        };
    return switch (job) {
      case PLAN -> "Plan: " + objects + " to add";
      case APPLY -> "Resources: " + objects + " added";
      case REPLAN -> "No changes.";
    };
  }
}
