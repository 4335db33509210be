package rubus.executor.function.pattern;

import static rubus.executor.function.pattern.RegexScanner.WORD;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// Translates one of PostgreSQL's "advanced" regular expressions into one of Java's.
///
/// The two look alike but differ in many details, so nothing is passed through: each piece is read and written anew.
final class RegexTranslator {
    private static final int MAX_REPETITIONS = 255;
    private static final int MAX_NESTING = 200;

    private static final Pattern EMBEDDED_OPTIONS = Pattern.compile("\\(\\?([a-z]+)\\)");
    private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*\\)?");
    private static final Pattern LAYOUT = Pattern.compile("\\s+|#[^\\n]*");
    private static final Pattern GROUP_START = Pattern.compile("\\((\\?(?::|<?[=!]))?");
    private static final Pattern QUANTIFIER = Pattern.compile("([*+?]|\\{(\\d+)(,?)(\\d*)})(\\??)");
    private static final Pattern BROKEN_BOUND = Pattern.compile("\\{\\d[\\d,]*(.?)");
    private static final Pattern CONSTRAINT = Pattern.compile("[$^]|\\\\[AZmMyY]|\\[\\[:[<>]:]]");
    private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\([1-9])(?!\\d)");

    private static final String WORD_START = "(?<!" + WORD + ")(?=" + WORD + ")";
    private static final String WORD_END = "(?<=" + WORD + ")(?!" + WORD + ")";

    /// @param leads whether the expression had no preference yet when the group opened
    private record Group(boolean lookaround, boolean leads) {}

    private final RegexScanner scanner;
    private final StringBuilder output = new StringBuilder();
    private final Deque<Group> openGroups = new ArrayDeque<>();

    private final RegexTerm.Builder terms = new RegexTerm.Builder();
    private RegexOptions options;
    private int captures;
    private boolean quantifiable;
    /// The group that the last piece closed, if it did.
    private @Nullable Group closed;
    /// Whether the first choice in the expression prefers less; null until there is one.
    private @Nullable Boolean prefersShort;
    /// Whether Java's first match may be of another length than the preferred one.
    private boolean mayDisagree;

    private RegexTranslator(String source, RegexOptions options) {
        this.scanner = new RegexScanner(source);
        this.options = options;
    }

    static Regex compile(String source, RegexOptions options) {
        return new RegexTranslator(source, options).translate();
    }

    private Regex translate() {
        readPrefix();
        while (!scanner.atEnd()) {
            if (options.literal()) {
                addCharacter(RegexScanner.literal(scanner.next()));
            } else if (!scanner.take(COMMENT) && !(options.expanded() && scanner.take(LAYOUT))) {
                quantifiable = translatePiece();
            }
        }
        if (!openGroups.isEmpty()) {
            throw Regex.invalid("parentheses () not balanced");
        }
        int flags = Pattern.DOTALL | (options.ignoreCase() ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
        try {
            return new Regex(Pattern.compile(output.toString(), flags), preference(), terms.build());
        } catch (PatternSyntaxException _) {
            throw Regex.invalid("regular expression is too complex");
        }
    }

    private void readPrefix() {
        if (options.literal() || scanner.take("***=")) {
            options = options.with('q');
            return;
        }
        scanner.take("***:");
        if (scanner.take(EMBEDDED_OPTIONS)) {
            for (int flag : scanner.group(1).chars().toArray()) {
                if ("bceimnpqstwx".indexOf(flag) < 0) {
                    throw Regex.invalid("invalid embedded option");
                }
                options = options.with(flag);
            }
        }
    }

    /// Translates whatever is next, and says whether a quantifier may follow it.
    private boolean translatePiece() {
        Group operand = closed;
        closed = null;
        if (scanner.take(QUANTIFIER)) {
            quantify(operand);
        } else if (scanner.take(BROKEN_BOUND)) {
            throw Regex.invalid(scanner.group(1).isEmpty() ? "braces {} not balanced" : "invalid repetition count(s)");
        } else if (scanner.take(GROUP_START)) {
            openGroup(Objects.requireNonNullElse(scanner.group(1), ""));
        } else if (scanner.take(")")) {
            return closeGroup();
        } else if (scanner.take("|")) {
            output.append('|');
            terms.endArm();
            if (openGroups.isEmpty() || openGroups.getFirst().leads) {
                prefersShort = false;
            }
            mayDisagree = true;
        } else if (scanner.take(CONSTRAINT)) {
            addConstraint(constraint(scanner.group(0)));
        } else if (scanner.take(BACK_REFERENCE)) {
            addBackReference();
            return true;
        } else {
            addCharacter(atom());
            return true;
        }
        return false;
    }

    private void quantify(@Nullable Group operand) {
        if (!quantifiable) {
            throw Regex.invalid("quantifier operand invalid");
        }
        boolean bounded = scanner.group(2) != null;
        if (bounded) {
            double least = Double.parseDouble(scanner.group(2));
            double most = scanner.group(4).isEmpty() ? least : Double.parseDouble(scanner.group(4));
            if (least > most || most > MAX_REPETITIONS) {
                throw Regex.invalid("invalid repetition count(s)");
            }
            boolean endless = !scanner.group(3).isEmpty() && scanner.group(4).isEmpty();
            terms.repeatLast((int) least, endless ? RegexTerm.UNBOUNDED : (int) most);
        } else {
            terms.repeatLast(
                    scanner.group(1).equals("+") ? 1 : 0, scanner.group(1).equals("?") ? 1 : RegexTerm.UNBOUNDED);
        }
        // Giving up part of an earlier repetition may let a repeated group take more.
        mayDisagree |= prefersShort != null && operand != null;
        output.append(scanner.group(0));
        if (!bounded || !scanner.group(3).isEmpty()) {
            boolean lazy = !scanner.group(5).isEmpty();
            // A group's quantifier overrules what is inside the group.
            if (prefersShort == null || (operand != null && operand.leads)) {
                prefersShort = lazy;
            }
            mayDisagree |= prefersShort != lazy;
        }
    }

    private void openGroup(String kind) {
        if (openGroups.size() == MAX_NESTING) {
            throw Regex.invalid("regular expression is too complex");
        }
        // Parentheses inside a lookaround do not capture.
        boolean capturing = kind.isEmpty() && openGroups.stream().noneMatch(Group::lookaround);
        captures += capturing ? 1 : 0;
        openGroups.push(new Group(kind.endsWith("=") || kind.endsWith("!"), prefersShort == null));
        terms.open();
        output.append('(').append(kind.isEmpty() && !capturing ? "?:" : kind);
    }

    private boolean closeGroup() {
        if (openGroups.isEmpty()) {
            throw Regex.invalid("parentheses () not balanced");
        }
        output.append(')');
        terms.close();
        closed = openGroups.pop();
        if (closed.lookaround) {
            terms.addIrregular();
        }
        return !closed.lookaround;
    }

    private void addCharacter(String javaPattern) {
        output.append(javaPattern);
        terms.add(new RegexTerm.OneOf(javaPattern));
    }

    private void addConstraint(String javaPattern) {
        output.append(javaPattern);
        switch (javaPattern) {
            case "\\A" -> terms.add(RegexTerm.Anchor.START);
            case "\\z" -> terms.add(RegexTerm.Anchor.END);
            default -> terms.addIrregular();
        }
    }

    private void addBackReference() {
        if (Integer.parseInt(scanner.group(1)) > captures) {
            throw Regex.invalid("invalid backreference number");
        }
        output.append(scanner.group(0));
        terms.addIrregular();
    }

    private String constraint(String text) {
        return switch (text) {
            case "^" -> options.anchorsAtNewline() ? "(?<![^\\n])" : "\\A";
            case "$" -> options.anchorsAtNewline() ? "(?![^\\n])" : "\\z";
            case "\\A" -> "\\A";
            case "\\Z" -> "\\z";
            case "\\m", "[[:<:]]" -> WORD_START;
            case "\\M", "[[:>:]]" -> WORD_END;
            case "\\y" -> "(?:" + WORD_START + "|" + WORD_END + ")";
            default -> "(?!" + WORD_START + "|" + WORD_END + ")";
        };
    }

    private String atom() {
        if (scanner.take(".")) {
            return options.dotStopsAtNewline() ? "[^\\n]" : ".";
        }
        if (scanner.take("[")) {
            return scanner.takeBrackets(options);
        }

        String members = scanner.takeClassEscape();
        return members != null ? members : RegexScanner.literal(scanner.takeCharacter());
    }

    private Regex.Preference preference() {
        if (!mayDisagree) {
            return Regex.Preference.FIRST;
        }
        return Boolean.TRUE.equals(prefersShort) ? Regex.Preference.SHORTEST : Regex.Preference.LONGEST;
    }
}
