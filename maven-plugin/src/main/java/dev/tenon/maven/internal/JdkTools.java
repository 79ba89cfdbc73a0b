package dev.tenon.maven.internal;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.maven.plugin.MojoFailureException;

/** The tools of the JDK that runs Maven. */
final class JdkTools {
  private JdkTools() {}

  static String run(String tool, List<String> arguments) throws MojoFailureException {
    ToolProvider program =
        ToolProvider.findFirst(tool)
            .orElseThrow(
                () -> new MojoFailureException("Maven must run on a JDK that has " + tool + "."));
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    if (program.run(printer, printer, arguments.toArray(String[]::new)) != 0) {
      throw new MojoFailureException(tool + " failed: " + output);
    }
    return output.toString();
  }
}
