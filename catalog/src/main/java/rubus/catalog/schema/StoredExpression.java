package rubus.catalog.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.user.CompositeType;

/// An expression as the catalog keeps it: SQL text that means the same under any settings and after any rename.
///
/// A column is written `$n`, where n is its number. The value of a `regclass` or one of its kin is written as an OID,
/// and so are a user's types and functions, as names in the schemas [#TYPES] and [#ROUTINES].
public record StoredExpression(String text) {
    public static final String TYPES = "pg_oid_type";
    public static final String ROUTINES = "pg_oid_function";

    /// An object, a column, a bracket or comma, or else something in quotes, which may look like any of those.
    private static final Pattern TOKEN =
            Pattern.compile(TYPES + "\\.\"(?<type>\\d+)\"|" + ROUTINES + "\\.\"(?<routine>\\d+)\"|"
                    + "\"(?<field>" + CompositeType.STORED_FIELD + ")\"|"
                    + "'(?<relation>\\d+)'::pg_catalog.regclass|\\$(?<column>\\d+)|[(\\[,\\])]|'[^']*'|\"[^\"]*\"");

    /// The default of a serial or identity column.
    public static StoredExpression nextValue(int sequence) {
        return new StoredExpression("nextval('" + Integer.toUnsignedString(sequence) + "'::pg_catalog.regclass)");
    }

    /// The column with this [ColumnDescriptor#index].
    public static StoredExpression ofColumn(int index) {
        return new StoredExpression("$" + (index + 1));
    }

    /// The index of the column that it is; −1 if it is more than a column.
    public int column() {
        return text.matches("\\$\\d+") ? Integer.parseInt(text.substring(1)) - 1 : -1;
    }

    /// The name of a type or a function in one of the two schemas.
    public static String name(String schema, int oid) {
        return schema + ".\"" + Integer.toUnsignedString(oid) + '"';
    }

    /// The OID behind a [#name] in a schema; 0 if the name is not of that kind.
    public static int oidOf(String schema, @Nullable String writtenSchema, String name) {
        return schema.equals(writtenSchema) && name.matches("\\d{1,10}") ? (int) Long.parseLong(name) : 0;
    }

    /// The user's relations, types and functions that it names.
    public List<ObjectAddress> objects() {
        return Stream.of(
                        numbers("relation").map(ObjectAddress::ofRelation),
                        fields(),
                        numbers("type").map(ObjectAddress.Kind.TYPE::address),
                        numbers("routine").map(ObjectAddress.Kind.ROUTINE::address))
                .flatMap(objects -> objects)
                .filter(object -> !Relation.isBuiltIn(object.oid()))
                .toList();
    }

    /// The [indexes][ColumnDescriptor#index] of the columns that it reads.
    public List<Integer> columns() {
        return numbers("column").map(number -> number - 1).toList();
    }

    /// The same expression on another table, given the index there of each column.
    public StoredExpression moved(IntUnaryOperator columns) {
        return new StoredExpression(TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group("column") == null
                                ? token.group()
                                : "$" + (columns.applyAsInt(Integer.parseInt(token.group("column")) - 1) + 1))));
    }

    /// The text of several expressions.
    public static String join(List<StoredExpression> expressions) {
        return expressions.stream().map(StoredExpression::text).collect(joining(", "));
    }

    /// The inverse of [#join].
    public static List<StoredExpression> split(String list) {
        List<StoredExpression> expressions = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (Matcher token = TOKEN.matcher(list); token.find(); ) {
            switch (token.group()) {
                case "(", "[" -> depth++;
                case ")", "]" -> depth--;
                default -> {
                    if (depth == 0 && token.group().equals(",")) {
                        expressions.add(new StoredExpression(
                                list.substring(start, token.start()).strip()));
                        start = token.end();
                    }
                }
            }
        }
        expressions.add(new StoredExpression(list.substring(start).strip()));
        return expressions;
    }

    private Stream<ObjectAddress> fields() {
        return TOKEN.matcher(text)
                .results()
                .flatMap(token -> Stream.ofNullable(token.group("field")))
                .flatMap(field -> CompositeType.STORED_FIELD.matcher(field).results())
                .map(field -> new ObjectAddress(
                        ObjectAddress.Kind.RELATION,
                        Integer.parseUnsignedInt(field.group(1)),
                        Integer.parseInt(field.group(2))))
                .distinct();
    }

    private Stream<Integer> numbers(String group) {
        return TOKEN.matcher(text)
                .results()
                .flatMap(token -> Stream.ofNullable(token.group(group)))
                .map(Integer::parseUnsignedInt)
                .distinct();
    }
}
