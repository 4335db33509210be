package rubus.executor.session.statement;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.plan.Plan;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.storage.vector.Bytes;

/// A plan, with the conditions under which it may be used again.
///
/// @param columns null if the statement returns no rows
/// @param environment see [PlanCache.Key]
/// @param pinnedOrdinals the literals that another statement of the same shape has to share, with their `pinnedValues`
record CachedPlan(
        Plan plan,
        @Nullable List<OutputColumn> columns,
        String environment,
        long catalogVersion,
        int[] pinnedOrdinals,
        Bytes[] pinnedValues) {
    static CachedPlan of(Plan plan, Source source, String environment, long catalogVersion) {
        LexedStatement lexed = source.lexed();
        BitSet pinned = new BitSet();
        pinned.set(0, source.isCacheable() ? lexed.literalCount() : 0);
        plan.statement().liftedLiterals().forEach(literal -> pinned.clear(literal.ordinal()));
        plan.pinnedLiterals().forEach(pinned::set);
        return new CachedPlan(
                plan,
                plan.statement().returnsRows()
                        ? plan.statement().columns().stream()
                                .filter(column -> !column.isHidden())
                                .map(OutputColumn::of)
                                .toList()
                        : null,
                environment,
                catalogVersion,
                pinned.stream().toArray(),
                pinned.stream()
                        .mapToObj(ordinal -> Bytes.of(lexed.literal(ordinal).toArray()))
                        .toArray(Bytes[]::new));
    }

    /// Whether the plan serves `lexed`, a statement with the same key.
    boolean fits(LexedStatement lexed, long currentVersion) {
        if (catalogVersion != currentVersion) {
            return false;
        }
        for (int i = 0; i < pinnedOrdinals.length; i++) {
            if (!pinnedValues[i].equals(lexed.literal(pinnedOrdinals[i]))) {
                return false;
            }
        }
        return true;
    }
}
