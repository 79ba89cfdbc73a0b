package dev.tenon.client.internal.plan;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import java.util.List;

/**
 * What the user asked of a plan.
 *
 * @param resend unstored attributes to send again, as written: {@code ADDRESS.attribute}
 * @param generateConfig whether an import block may name a resource that has no block yet
 * @param allowDeferral whether what cannot be known yet is left to a later round
 * @param enforceProtection whether it is an error to destroy a protected object whose block is
 *     gone. A saved plan has passed that test, and does not hold the option
 * @param minimalRefresh whether an object is read only if it would change as it is stored. A saved
 *     plan holds only how many were not
 */
public record PlanOptions(
    PlanMode mode,
    boolean refresh,
    List<Target> targets,
    List<Target> excludes,
    List<ResourceInstance> replace,
    List<String> resend,
    boolean generateConfig,
    boolean allowDeferral,
    boolean enforceProtection,
    boolean minimalRefresh) {
  public PlanOptions {
    targets = List.copyOf(targets);
    excludes = List.copyOf(excludes);
    replace = List.copyOf(replace);
    resend = List.copyOf(resend);
  }

  public PlanOptions(
      PlanMode mode,
      boolean refresh,
      List<Target> targets,
      List<Target> excludes,
      List<ResourceInstance> replace,
      List<String> resend,
      boolean generateConfig) {
    this(mode, refresh, targets, excludes, replace, resend, generateConfig, false, false, false);
  }

  public PlanOptions allowingDeferral(boolean allowed) {
    return new PlanOptions(
        mode,
        refresh,
        targets,
        excludes,
        replace,
        resend,
        generateConfig,
        allowed,
        enforceProtection,
        minimalRefresh);
  }

  public PlanOptions enforcingProtection(boolean enforced) {
    return new PlanOptions(
        mode,
        refresh,
        targets,
        excludes,
        replace,
        resend,
        generateConfig,
        allowDeferral,
        enforced,
        minimalRefresh);
  }

  /** Whether {@code -target} or {@code -exclude} is given. */
  public boolean isPartial() {
    return !targets.isEmpty() || !excludes.isEmpty();
  }

  /** Whether an exclusion names the instance, or targets name only others of its block. */
  public boolean passesOver(ResourceInstance instance) {
    List<Target> naming =
        targets.stream().filter(target -> target.touches(instance.config())).toList();
    return (!naming.isEmpty() && naming.stream().noneMatch(target -> target.contains(instance)))
        || excludes(instance);
  }

  public boolean excludes(ResourceInstance instance) {
    return excludesWhole(instance.config())
        || excludes.stream().anyMatch(target -> target.contains(instance));
  }

  /** An exclusion with no key at all holds in every instance of the modules on its way. */
  public boolean excludesWhole(ConfigResource block) {
    return excludes.stream().anyMatch(target -> target.isKeyless() && target.touches(block));
  }

  public static PlanOptions of(PlanMode mode) {
    return new PlanOptions(mode, true, List.of(), List.of(), List.of(), List.of(), false);
  }
}
