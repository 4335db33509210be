package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.PartitionBound;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;

/// Shows the keys and bounds of partitions as SQL.
public record PartitionText(FunctionContext context) {
    /// Integers and decimals that read back as their type without quotes.
    private static final Pattern INTEGER = Pattern.compile("\\d+");

    private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+");

    @ScalarFunction(name = "pg_get_partkeydef", arguments = "oid", returns = "text", volatility = Volatility.STABLE)
    static @Nullable String keyDefinition(FunctionContext context, int oid) {
        TableDefinition table = context.catalog().definition(oid);
        PartitionKey key = table == null ? null : table.partitioning().key();
        return table == null || key == null
                ? null
                : key.strategy() + " (" + String.join(", ", new PartitionText(context).keyParts(table, false)) + ")";
    }

    @ScalarFunction(
            name = "pg_get_partition_constraintdef",
            arguments = "oid",
            returns = "text",
            volatility = Volatility.STABLE)
    static @Nullable String constraintDefinition(FunctionContext context, int oid) {
        TableDescriptor table = context.catalog().describe(oid);
        List<String> conditions = table == null ? List.of() : new PartitionText(context).conditions(table);
        return conditions.isEmpty() ? null : joined(conditions, "AND");
    }

    /// The parts of a partitioned table's key.
    public List<String> keyParts(TableDefinition table, boolean pretty) {
        return requireNonNull(table.partitioning().key()).parts().stream()
                .map(part -> new StoredExpressions(context).showKeyPart(table, part, pretty))
                .toList();
    }

    public String bound(PartitionBound bound) {
        return switch (bound) {
            case PartitionBound.Default _ -> "DEFAULT";
            case PartitionBound.In list ->
                list.values().stream().map(this::literal).collect(Collectors.joining(", ", "FOR VALUES IN (", ")"));
            case PartitionBound.Range range -> "FOR VALUES FROM " + edge(range.from()) + " TO " + edge(range.to());
        };
    }

    public String edge(PartitionBound.Edge edge) {
        return "(" + String.join(", ", edge.words(this::literal)) + ")";
    }

    private String literal(AnyValue value) {
        if (value.isNull()) {
            return "NULL";
        }
        if (value.type() == Types.BOOL) {
            return String.valueOf(value.asLong() != 0);
        }
        String text = value.format(context);
        boolean isBare = value.type() == Types.INT4
                ? INTEGER.matcher(text).matches()
                : value.type() == Types.NUMERIC && DECIMAL.matcher(text).matches();
        return isBare ? text : DefinitionText.literal(text);
    }

    private String constant(AnyValue value) {
        String text = literal(value);
        return text.endsWith("'") ? text + "::" + context.catalog().typeName(value.type()) : text;
    }

    /// What holds of each row of a partition, beginning with the top of the tree.
    private List<String> conditions(TableDescriptor partition) {
        PartitionBound bound = partition.partitioning().bound();
        TableDescriptor parent = bound == null
                ? null
                : context.catalog().describe(partition.partitioning().parent());
        if (bound == null || parent == null) {
            return List.of();
        }
        List<String> parts = requireNonNull(parent.partitioning().key()).parts().stream()
                .map(part -> new StoredExpressions(context).show(part, parent.columns(), false))
                .toList();
        List<String> all = new ArrayList<>(conditions(parent));
        all.addAll(
                bound instanceof PartitionBound.Default
                        ? outside(parts, parent.partitions())
                        : within(parts, List.of(bound)));
        return all;
    }

    private List<String> outside(List<String> parts, PartitionMap siblings) {
        List<PartitionBound> others = siblings.members().stream()
                .map(PartitionMap.Member::bound)
                .filter(bound -> !(bound instanceof PartitionBound.Default))
                .toList();
        return others.isEmpty() ? List.of() : List.of("(NOT " + joined(within(parts, others), "AND") + ")");
    }

    /// The conditions for a key to be in one of several bounds of the same kind.
    private List<String> within(List<String> parts, List<PartitionBound> bounds) {
        if (bounds.getFirst() instanceof PartitionBound.In) {
            return listed(
                    parts.getFirst(),
                    bounds.stream()
                            .flatMap(bound -> ((PartitionBound.In) bound).values().stream())
                            .toList());
        }
        List<String> all = new ArrayList<>(
                parts.stream().map(part -> "(" + part + " IS NOT NULL)").toList());
        List<List<String>> ranges = bounds.stream()
                .map(bound -> between(parts, (PartitionBound.Range) bound))
                .filter(range -> !range.isEmpty())
                .toList();
        if (ranges.size() == 1) {
            all.addAll(ranges.getFirst());
        } else if (!ranges.isEmpty()) {
            all.add(joined(ranges.stream().map(range -> joined(range, "AND")).toList(), "OR"));
        }
        return all;
    }

    private List<String> listed(String part, List<AnyValue> values) {
        List<String> constants = values.stream()
                .filter(value -> !value.isNull())
                .map(this::constant)
                .toList();
        String isNull = "(" + part + " IS NULL)";
        if (constants.isEmpty()) {
            return List.of(isNull);
        }
        String matches = "(" + part + " = "
                + (constants.size() == 1 ? constants.getFirst() : "ANY (ARRAY[" + String.join(", ", constants) + "])")
                + ")";
        return constants.size() < values.size()
                ? List.of(joined(List.of(isNull, matches), "OR"))
                : List.of("(" + part + " IS NOT NULL)", matches);
    }

    private List<String> between(List<String> parts, PartitionBound.Range range) {
        List<AnyValue> from = range.from().values();
        List<AnyValue> to = range.to().values();
        List<String> all = new ArrayList<>();
        int shared = 0;
        while (shared < Math.min(from.size(), to.size()) && from.get(shared).compareWith(to.get(shared)) == 0) {
            all.add(comparison(parts.get(shared), "=", from.get(shared)));
            shared++;
        }
        addSide(all, parts, shared, from, ">", !range.from().isMaximum());
        addSide(all, parts, shared, to, "<", range.to().isMaximum());
        return all;
    }

    /// Spells out the comparison of the key with an edge, from one of its parts on.
    private void addSide(
            List<String> all,
            List<String> parts,
            int first,
            List<AnyValue> edge,
            String operator,
            boolean isInclusive) {
        List<String> arms = new ArrayList<>();
        List<String> equalities = new ArrayList<>();
        for (int part = first; part < edge.size(); part++) {
            equalities.add(comparison(
                    parts.get(part),
                    isInclusive && part == edge.size() - 1 ? operator + "=" : operator,
                    edge.get(part)));
            arms.add(joined(equalities, "AND"));
            equalities.set(equalities.size() - 1, comparison(parts.get(part), "=", edge.get(part)));
        }
        if (!arms.isEmpty()) {
            all.add(joined(arms, "OR"));
        }
    }

    private String comparison(String part, String operator, AnyValue value) {
        return "(" + part + " " + operator + " " + constant(value) + ")";
    }

    private static String joined(List<String> conditions, String connective) {
        return conditions.size() == 1
                ? conditions.getFirst()
                : "(" + String.join(" " + connective + " ", conditions) + ")";
    }
}
