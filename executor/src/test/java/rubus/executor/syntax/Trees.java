package rubus.executor.syntax;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import rubus.executor.syntax.lexer.Lexer;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;

/// Prints syntax trees without their positions and empty parts, so that two spellings can be compared.
final class Trees {
    private Trees() {}

    static Statement parse(String sql) {
        return Parser.parse(Lexer.split(sql).getFirst());
    }

    static String of(String sql) {
        return print(parse(sql));
    }

    static String print(Object node) {
        return switch (node) {
            case QualifiedName name -> name.toString().replace("pg_catalog.", "");
            case Identifier name -> name.name();
            case ValueExpression.Column column -> String.join("/", column.names());
            case ValueExpression.Literal literal ->
                literal.kind() == LiteralKind.STRING ? "'" + literal.text() + "'" : literal.text();

            case List<?> list -> list.stream().map(Trees::print).collect(Collectors.joining(" ", "[", "]"));
            case Record record -> record.getClass().getSimpleName() + "(" + parts(record) + ")";
            default -> node.toString();
        };
    }

    private static String parts(Record record) {
        List<String> parts = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            Object value = read(component, record);
            boolean empty = value == null
                    || List.of(List.of(), With.NONE, ValueExpression.Aggregation.NONE)
                            .contains(value);
            if (component.getType() == boolean.class) {
                parts.addAll(value.equals(true) ? List.of(component.getName()) : List.of());
            } else if (!empty && !component.getName().equals("position")) {
                parts.add(print(value));
            }
        }
        return String.join(" ", parts);
    }

    private static Object read(RecordComponent component, Record record) {
        try {
            return component.getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
