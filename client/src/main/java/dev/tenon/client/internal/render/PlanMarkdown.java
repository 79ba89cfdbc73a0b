package dev.tenon.client.internal.render;

import static com.google.common.html.HtmlEscapers.htmlEscaper;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.proto.internal.text.Quoting;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A plan as a comment on a pull request. All that users have written stands in code blocks or is
 * escaped. Sizes are in bytes, of which a text has at least as many as characters.
 */
public final class PlanMarkdown {
  static final int LIMIT = 65_000;
  private static final int FOR_CLOSING_WORDS = 500;
  private static final int MOST_FOR_SUMMARY = 48_000;
  private static final int MOST_FOR_CROWDED_FOLD = 6_000;
  private static final Style STYLE = new Style(false, Style.DEFAULT_WIDTH, true);
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  /** A lower {@code rank} is kept first. */
  private record Fold(String title, List<String> lines, int rank) {}

  private final Plan plan;
  private final PlanText text;
  private final StringBuilder page = new StringBuilder();
  private final List<String> leftOut = new ArrayList<>();

  private PlanMarkdown(Plan plan) {
    this.plan = plan;
    text = new PlanText(plan, STYLE);
  }

  public static String of(Plan plan) {
    return new PlanMarkdown(Secrecy.KEPT.of(plan)).write();
  }

  private String write() {
    page.append("### ").append(heading()).append('\n');
    if (plan.errored()) {
      paragraph("**Planning failed.** This is only a part of the plan, and it cannot be applied.");
    }
    if (plan.options().isPartial()) {
      paragraph("It is limited by `-target` or `-exclude`, so other changes may be pending.");
    }
    PlanText.noteOfUnread(plan).ifPresent(this::paragraph);
    List<CauseTree.Branch> tree = text.tree();
    summarise(tree);
    fold(folds(tree));
    if (!leftOut.isEmpty()) {
      paragraph(
          "**Left out to fit a comment:** "
              + String.join("; ", leftOut)
              + ". `tenon show` prints the whole plan.");
    }
    return page.toString();
  }

  private String heading() {
    if (plan.mode() == PlanMode.REFRESH_ONLY) {
      return "Refresh only: no remote object will change.";
    }
    return text.isEmpty() && !plan.errored() ? "No changes." : text.counts();
  }

  private void summarise(List<CauseTree.Branch> tree) {
    List<String> lines = tree.stream().map(branch -> SummaryText.line(branch, STYLE)).toList();
    IntPredicate isGrave = line -> CauseTree.isGrave(tree.get(line).first());
    BitSet kept =
        fitting(
            lines,
            line -> isGrave.test(line) ? 0 : 1,
            MOST_FOR_SUMMARY - 2 * fence(lines).length());
    if (!kept.isEmpty()) {
      page.append('\n').append(codeBlock(kept.stream().mapToObj(lines::get).toList()));
    }
    if (kept.cardinality() < lines.size()) {
      long grave =
          IntStream.range(0, lines.size()).filter(isGrave).filter(i -> !kept.get(i)).count();
      leftOut.add(
          (lines.size() - kept.cardinality())
              + " of the summary's "
              + lines.size()
              + " lines, "
              + (grave == 0
                  ? "with no object lost in them"
                  : "**with " + grave + " objects lost in them**"));
    }
  }

  /** After what is lost come the edits themselves, and last the copies of a folded change. */
  private List<Fold> folds(List<CauseTree.Branch> tree) {
    List<Fold> folds = new ArrayList<>();
    section("Changes made outside Tenon", text::printDrift, folds);
    section("Deferred to a later round", text::printDeferred, folds);
    section("Changes to outputs", text::printOutputs, folds);
    section("How to keep objects that this plan destroys", text::printAdvice, folds);
    for (CauseTree.Branch branch : tree) {
      int rank = CauseTree.isGrave(branch.first()) ? 1 : branch.depth() == 0 ? 2 : 3;
      for (ResourceChange change : branch.changes()) {
        String address = Quoting.printable(change.address().toString());
        folds.add(
            new Fold(
                branch.gist().verb() + " <code>" + htmlEscaper().escape(address) + "</code>",
                linesOf(out -> text.printChange(change, out)),
                rank));
        rank = 4;
      }
    }
    return folds;
  }

  private static void section(String title, Consumer<PrintWriter> printer, List<Fold> folds) {
    List<String> lines = linesOf(printer);
    if (!lines.isEmpty()) {
      folds.add(new Fold(title, lines, 0));
    }
  }

  private void fold(List<Fold> folds) {
    int room = LIMIT - FOR_CLOSING_WORDS - size(page);
    List<String> whole = folds.stream().map(fold -> details(fold.title(), fold.lines())).toList();
    boolean isCrowded = whole.stream().mapToLong(one -> size(one) + 1).sum() > room;
    List<String> blocks =
        isCrowded
            ? folds.stream().map(fold -> details(fold.title(), shortened(fold.lines()))).toList()
            : whole;
    BitSet kept = fitting(blocks, position -> folds.get(position).rank(), room);
    kept.stream().forEach(position -> page.append('\n').append(blocks.get(position)));
    if (kept.cardinality() < folds.size()) {
      leftOut.add((folds.size() - kept.cardinality()) + " of the " + folds.size() + " diffs");
    }
    long cut = kept.stream().filter(at -> !blocks.get(at).equals(whole.get(at))).count();
    if (cut > 0) {
      leftOut.add("lines of " + cut + (cut == 1 ? " long diff" : " long diffs"));
    }
  }

  /** The positions of the pieces that go into the room, each with a line break, by rank. */
  private static BitSet fitting(List<String> pieces, IntUnaryOperator rank, int room) {
    BitSet kept = new BitSet();
    int left = room;
    for (int position :
        IntStream.range(0, pieces.size()).boxed().sorted(comparingInt(rank::applyAsInt)).toList()) {
      int needed = size(pieces.get(position)) + 1;
      if (needed <= left) {
        kept.set(position);
        left -= needed;
      }
    }
    return kept;
  }

  private static List<String> shortened(List<String> lines) {
    List<String> start = new ArrayList<>();
    int left = MOST_FOR_CROWDED_FOLD;
    for (String line : lines) {
      left -= size(line) + 1;
      if (left < 0) {
        start.add("  # (" + (lines.size() - start.size()) + " more lines are left out)");
        break;
      }
      start.add(line);
    }
    return start;
  }

  private static String details(String title, List<String> lines) {
    return "<details><summary>" + title + "</summary>\n\n" + codeBlock(lines) + "\n</details>\n";
  }

  private static String codeBlock(List<String> lines) {
    String fence = fence(lines);
    return fence + "diff\n" + String.join("\n", lines) + "\n" + fence + "\n";
  }

  /** Longer than any run of backticks inside, so that no line can end the block. */
  private static String fence(List<String> lines) {
    int longest =
        lines.stream()
            .flatMap(line -> BACKTICKS.matcher(line).results())
            .mapToInt(run -> run.end() - run.start())
            .max()
            .orElse(0);
    return "`".repeat(Math.max(3, longest + 1));
  }

  private static List<String> linesOf(Consumer<PrintWriter> printer) {
    StringWriter printed = new StringWriter();
    printer.accept(new PrintWriter(printed));
    return printed.toString().lines().dropWhile(String::isEmpty).toList();
  }

  private static int size(CharSequence text) {
    return text.toString().getBytes(UTF_8).length;
  }

  private void paragraph(String words) {
    page.append('\n').append(words).append('\n');
  }
}
