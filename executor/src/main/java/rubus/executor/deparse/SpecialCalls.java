package rubus.executor.deparse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.DefinitionText;
import rubus.executor.logical.Expression;
import rubus.storage.vector.BytesVector;

/// Prints the calls for which SQL has a syntax of its own.
final class SpecialCalls {
    private SpecialCalls() {}

    /// Null if the function has no such syntax.
    ///
    /// @param arguments as they would stand in a list
    static @Nullable String print(Expression.Call call, List<String> arguments) {
        String name = call.function().name();
        return switch (name) {
            case "btrim" -> trim("BOTH", arguments);
            case "ltrim" -> trim("LEADING", arguments);
            case "rtrim" -> trim("TRAILING", arguments);
            case "position" -> "POSITION((" + arguments.getLast() + ") IN (" + arguments.getFirst() + "))";
            case "substring" -> "SUBSTRING(" + separated(arguments, " FROM ", " FOR ") + ")";
            case "overlay" -> "OVERLAY(" + separated(arguments, " PLACING ", " FROM ", " FOR ") + ")";
            case "extract" ->
                call.arguments().getFirst() instanceof Expression.Constant field && !field.isNull()
                        ? "EXTRACT(" + field(((BytesVector) field.value()).getString(0)) + " FROM "
                                + arguments.getLast() + ")"
                        : null;
            default -> null;
        };
    }

    private static String field(String name) {
        return name.matches("[a-z]+") ? name : DefinitionText.literal(name);
    }

    private static String trim(String side, List<String> arguments) {
        return "TRIM(" + side + (arguments.size() > 1 ? " " + arguments.getLast() : "") + " FROM "
                + arguments.getFirst() + ")";
    }

    private static String separated(List<String> arguments, String... words) {
        StringBuilder text = new StringBuilder(arguments.getFirst());
        for (int i = 1; i < arguments.size(); i++) {
            text.append(words[i - 1]).append(arguments.get(i));
        }
        return text.toString();
    }
}
