package dev.tenon.client.internal.cli;

final class VersionCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("Show the version of Tenon and of the selected providers.");
  }

  @Override
  public int run(Arguments arguments, Invocation invocation) {
    invocation.out().println("Tenon v0.1.0");
    return 0;
  }
}
