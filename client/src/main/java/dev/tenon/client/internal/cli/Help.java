package dev.tenon.client.internal.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Usage texts and the completion script, from the commands' syntax. */
final class Help {
  private static final int WIDTH = 100;

  private Help() {}

  /** The help of a command, of a group such as {@code state}, or for "" of the whole program. */
  static String of(String name) {
    CommandLine line = tree();
    for (String word : name.isEmpty() ? new String[0] : name.split(" ")) {
      line = requireNonNull(line.getSubcommands().get(word));
    }
    return line.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  static String completionScript() {
    return AutoComplete.bash("tenon", tree());
  }

  private static CommandLine tree() {
    CommandSpec root =
        spec(
            "[-chdir=DIR] COMMAND",
            Syntax.of(
                "Plans and applies Terraform configuration. \"tenon COMMAND -help\" tells more.",
                Flag.value("chdir", "DIR", "Work in this directory. Goes before the command.")));
    root.name("tenon");
    for (String name : Commands.NAMES) {
      Syntax syntax = Commands.named(name).syntax();
      CommandSpec spec = spec(name + " [flags] " + syntax.operands(), syntax);
      String[] words = name.split(" ");
      CommandSpec parent = words.length == 1 ? root : group(root, words[0]);
      parent.addSubcommand(words[words.length - 1], spec);
    }
    // The launcher hands this one to the test kit.
    root.addSubcommand(
        "conform", spec("conform", Syntax.of("Check that a provider keeps the protocol's rules.")));
    return new CommandLine(root).setUsageHelpWidth(WIDTH).setUsageHelpLongOptionsMaxWidth(30);
  }

  private static CommandSpec group(CommandSpec root, String name) {
    if (!root.subcommands().containsKey(name)) {
      root.addSubcommand(
          name, spec(name + " SUBCOMMAND", Syntax.of("The " + name + " subcommands.")));
    }
    return requireNonNull(root.subcommands().get(name)).getCommandSpec();
  }

  private static CommandSpec spec(String synopsis, Syntax syntax) {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage()
        .customSynopsis("tenon " + synopsis.strip())
        .description(syntax.description())
        .descriptionHeading("%n")
        .optionListHeading("%nFlags:%n")
        .commandListHeading("%nCommands:%n");
    for (Flag flag : syntax.flags()) {
      if (flag.kind() != Flag.Kind.REFUSED) {
        OptionSpec.Builder option = OptionSpec.builder(flag.toString()).description(flag.help());
        if (!flag.label().isEmpty()) {
          boolean isPath = flag.label().equals("FILE") || flag.label().equals("DIR");
          option.type(isPath ? File.class : String.class).arity("1").paramLabel(flag.label());
        }
        spec.addOption(option.build());
      }
    }
    return spec;
  }
}
