import dev.tenon.client.Directory;
import dev.tenon.client.DirectoryPlan;
import java.nio.file.Path;

/** Applies the configuration in a directory, unless that would destroy something. */
public final class ApplyDirectory {
  private ApplyDirectory() {}

  public static void main(String[] args) {
    Directory directory =
        Directory.at(Path.of(args[0])).withVariable("name", args[1]).withLog(System.err::println);
    directory.init();
    try (DirectoryPlan plan = directory.plan()) {
      System.out.println(plan.render());
      if (plan.actions().containsValue(DirectoryPlan.Action.DELETE)
          || plan.actions().containsValue(DirectoryPlan.Action.REPLACE)) {
        System.out.println("Not applied: it would destroy something.");
      } else {
        System.out.println(plan.apply().get("greeting").asString());
      }
    }
  }
}
