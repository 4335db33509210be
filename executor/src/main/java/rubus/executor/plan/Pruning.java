package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Works out which leaves of a partitioned table can have rows that meet a scan's conditions.
///
/// It keeps the expressions that the key is compared with rather than their values, so one plan serves any parameters.
public final class Pruning {
    /// Lists of values on several parts of a key multiply, so past this many the later parts are not looked at.
    private static final int MAX_PREFIXES = 1 << 16;

    /// Gives the value of an expression in row 0, or null if it is not known.
    @FunctionalInterface
    public interface Values {
        @Nullable
        Vector of(Expression expression);
    }

    /// What a conjunction says about one table's key.
    ///
    /// @param restrictions for each part of the key
    /// @param choices the arms of each OR
    private record Demand(List<List<Restriction>> restrictions, boolean wantsNull, List<List<Demand>> choices) {}

    private final PartitionTree.Branch root;
    private final FilteredScan scan;
    private final IdentityHashMap<PartitionTree.Branch, Demand> demands = new IdentityHashMap<>();

    Pruning(PartitionTree.Branch root, FilteredScan scan, KnownValues known, FunctionContext context) {
        this.root = root;
        this.scan = scan;
        prepare(root, known, new TableExpressions(context));
    }

    /// The numbers of the leaves that have to be read.
    public BitSet survivors(Values values) {
        BitSet leaves = new BitSet();
        mark(root, values, leaves);
        return leaves;
    }

    /// Whether each run reads only one of the table's own partitions.
    boolean picksOne() {
        return requireNonNull(demands.get(root)).restrictions.stream()
                .allMatch(part ->
                        part.stream().anyMatch(each -> each.comparison() == Comparison.EQUAL && !each.anyElement()));
    }

    private void prepare(PartitionTree.Branch branch, KnownValues known, TableExpressions expressions) {
        IntUnaryOperator places = PartitionTree.places(branch.table(), root.table());
        List<Expression> key = requireNonNull(branch.table().partitioning().key()).parts().stream()
                .map(part -> expressions.on(scan.reference(), part.moved(places)))
                .map(part -> Objects.<Expression>requireNonNullElse(Conditions.column(part), part))
                .toList();
        demands.put(branch, demand(scan.conditions(), key, known));
        for (PartitionTree.Node child : branch.children()) {
            if (child instanceof PartitionTree.Branch below) {
                prepare(below, known, expressions);
            }
        }
    }

    private Demand demand(List<Expression> conditions, List<Expression> key, KnownValues known) {
        return new Demand(
                key.stream()
                        .map(part -> conditions.stream()
                                .flatMap(condition -> Stream.ofNullable(restriction(condition, part, known)))
                                .filter(each -> each.keyMatch() != KeyMatch.NONE)
                                .toList())
                        .toList(),
                conditions.stream()
                        .anyMatch(condition -> condition instanceof Expression.IsNull(Expression operand)
                                && operand.type().type().category() != TypeCategory.COMPOSITE
                                && key.stream().anyMatch(part -> known.isKey(operand, part))),
                conditions.stream()
                        .filter(Expression.Or.class::isInstance)
                        .map(or -> Expressions.children(or).stream()
                                .map(arm -> demand(Expressions.conjuncts(arm), key, known))
                                .toList())
                        .toList());
    }

    private @Nullable Restriction restriction(Expression condition, Expression part, KnownValues known) {
        boolean isNegated = condition instanceof Expression.Not;
        if (known.isKey(isNegated ? Expressions.children(condition).getFirst() : condition, part)) {
            Expression truth = Expression.Constant.of(Types.BOOL, isNegated ? 0 : 1);
            return new Restriction(part, Comparison.EQUAL, truth, false, KeyMatch.EXACT, condition);
        }
        return Restriction.of(condition, side -> known.isKey(side, part) ? part : null, scan::defines);
    }

    private void mark(PartitionTree.Branch branch, Values values, BitSet leaves) {
        BitSet members = members(requireNonNull(demands.get(branch)), branch.table(), values);
        for (int member = members.nextSetBit(0); member >= 0; member = members.nextSetBit(member + 1)) {
            switch (branch.children().get(member)) {
                case PartitionTree.Leaf leaf -> leaves.set(leaf.number());
                case PartitionTree.Branch below -> mark(below, values, leaves);
            }
        }
    }

    private static BitSet members(Demand demand, TableDescriptor table, Values values) {
        BitSet members =
                demand.wantsNull ? takingNull(table) : meeting(demand.restrictions, table.partitions(), values);
        for (List<Demand> arms : demand.choices) {
            BitSet any = new BitSet();
            arms.forEach(arm -> any.or(members(arm, table, values)));
            members.and(any);
        }
        return members;
    }

    private static BitSet takingNull(TableDescriptor table) {
        BitSet members = new BitSet();
        int member = table.partitions().takingNull();
        if (member >= 0) {
            members.set(member);
        }
        return members;
    }

    /// As in an index, equalities fix the first parts of the key, and inequalities bound the next.
    private static BitSet meeting(List<List<Restriction>> parts, PartitionMap partitions, Values values) {
        List<Bytes> prefixes = List.of(Bytes.EMPTY);
        int fixed = 0;
        for (; fixed < parts.size(); fixed++) {
            List<Bytes> keys = equalKeys(parts.get(fixed), values);
            if (keys == null || (fixed > 0 && (long) keys.size() * prefixes.size() > MAX_PREFIXES)) {
                break;
            }
            prefixes = prefixes.stream()
                    .flatMap(prefix -> keys.stream().map(key -> joined(prefix, key)))
                    .toList();
        }
        PartitionMap.Interval range = fixed < parts.size() ? range(parts.get(fixed), values) : null;
        BitSet members = new BitSet();
        if (fixed == 0 && range == null) {
            members.set(0, partitions.members().size());
            return members;
        }
        // A key with a NULL in a part that nothing restricts belongs to the default.
        boolean admitsNull = fixed + (range == null ? 0 : 1) < parts.size();
        for (Bytes prefix : prefixes) {
            PartitionMap.Interval keys = range == null
                    ? new PartitionMap.Interval(prefix, PartitionMap.after(prefix))
                    : new PartitionMap.Interval(joined(prefix, range.start()), joined(prefix, range.end()));
            if ((!partitions.markOverlapping(keys, members) || admitsNull) && partitions.fallback() >= 0) {
                members.set(partitions.fallback());
            }
        }
        return members;
    }

    /// Null if no equality has a known value.
    private static @Nullable List<Bytes> equalKeys(List<Restriction> restrictions, Values values) {
        List<Bytes> fewest = null;
        for (Restriction restriction : restrictions) {
            Vector value = restriction.comparison() == Comparison.EQUAL ? values.of(restriction.value()) : null;
            List<Bytes> keys = value == null ? null : restriction.keysOf(value);
            fewest = keys != null && (fewest == null || keys.size() < fewest.size()) ? keys : fewest;
        }
        return fewest;
    }

    /// Null if no inequality has a known value.
    private static PartitionMap.@Nullable Interval range(List<Restriction> restrictions, Values values) {
        Bytes start = Bytes.EMPTY;
        Bytes end = PartitionMap.after(Bytes.EMPTY);
        boolean isBounded = false;
        for (Restriction restriction : restrictions) {
            Vector value =
                    restriction.isLowerBound() || restriction.isUpperBound() ? values.of(restriction.value()) : null;
            if (value == null) {
                continue;
            }
            if (value.isNull(0)) {
                return new PartitionMap.Interval(Bytes.EMPTY, Bytes.EMPTY);
            }
            isBounded = true;
            Bytes key = restriction.keysOf(value).getFirst();
            boolean takesInEqual = restriction.bound().inclusive() || restriction.keyMatch() == KeyMatch.LOSSY;
            Bytes edge = takesInEqual == restriction.isUpperBound() ? PartitionMap.after(key) : key;
            start = restriction.isLowerBound() && edge.compareTo(start) > 0 ? edge : start;
            end = restriction.isUpperBound() && edge.compareTo(end) < 0 ? edge : end;
        }
        return isBounded ? new PartitionMap.Interval(start, end) : null;
    }

    private static Bytes joined(Bytes first, Bytes second) {
        BytesBuilder key = new BytesBuilder();
        key.append(first);
        key.append(second);
        return key.view();
    }
}
