package dev.tenon.sdk.internal.service;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.planning.PlanHabits;
import java.util.Set;

/** Which of the optional methods a resource's class has of its own. */
record OverriddenMethods(boolean updates, boolean plans, boolean plansDelete) {
  private static final ClassValue<OverriddenMethods> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected OverriddenMethods computeValue(Class<?> type) {
          return new OverriddenMethods(
              overrides(type, "update", Record.class, Record.class, Call.class),
              overrides(type, "plan", Proposal.class, Call.class),
              overrides(type, "planDelete", Record.class, Call.class));
        }
      };

  static OverriddenMethods of(Resource<?> resource) {
    return BY_CLASS.get(resource.getClass());
  }

  /** What is known of an object's plans, once the hook has also set {@code sets}. */
  PlanHabits habits(PlanHabits known, Set<String> sets) {
    return plans
        ? new PlanHabits(updates, known.sets()).setting(sets)
        : new PlanHabits(updates, null);
  }

  private static boolean overrides(Class<?> type, String method, Class<?>... parameters) {
    try {
      return !type.getMethod(method, parameters).getDeclaringClass().equals(Resource.class);
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError("Resource has no method " + method, impossible);
    }
  }
}
