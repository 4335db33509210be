package rubus.executor.operator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.plan.PlanNode;
import rubus.storage.sort.Parallel;
import rubus.storage.table.Table;

/// The copies of one parallel pipeline, and what they share: the morsels of its scan, the tables of its joins and the
/// values of its subqueries.
///
/// The first copy runs on the session's thread, so the work gets done however busy the other cores are. The others run
/// only within [#run], and touch nothing of the session's that changes.
final class Team {
    private final Map<Table, Morsels> morsels = new HashMap<>();
    private final SequencedMap<PlanNode, HashJoinOperator> joins = new LinkedHashMap<>();
    private final List<Team> branches = new ArrayList<>();
    private final List<Expression.Subquery> subqueries;
    private final int size;
    private final StatementState state;

    Team(int size, List<Expression.Subquery> subqueries, StatementState state) {
        this.size = size;
        this.subqueries = subqueries;
        this.state = state;
    }

    int size() {
        return size;
    }

    Morsels morselsOf(Table table) {
        return morsels.computeIfAbsent(table, Morsels::new);
    }

    /// What the copies share of one branch of the UNION ALL at which the pipeline begins.
    Team branch(int index) {
        if (index == branches.size()) {
            branches.add(new Team(size, List.of(), state));
        }
        return branches.get(index);
    }

    /// The first copy's operator for a join, which builds the table that all of them probe; null until it is added.
    @Nullable
    HashJoinOperator builderOf(PlanNode join) {
        return joins.get(join);
    }

    void addBuilder(PlanNode join, HashJoinOperator operator) {
        joins.put(join, operator);
    }

    /// Gets everything shared ready, and tells how many copies are to run. Each of those must be run to its end.
    int prepare() {
        subqueries.forEach(state.subqueries()::evaluate);
        withBranches().forEach(team -> team.morsels.values().forEach(shard -> shard.begin(state.snapshot())));
        // The last join goes first, since its filter may shrink the others. A join that has spilled cannot be shared,
        // and the reads of a serializable transaction are recorded by one thread.
        List<HashJoinOperator> builders = withBranches()
                .flatMap(team -> team.joins.sequencedValues().reversed().stream())
                .toList();
        boolean shares = builders.stream().allMatch(HashJoinOperator::buildInMemory)
                && state.snapshot().serializable() == null;
        if (shares) {
            builders.forEach(join -> join.sharedTable().setProbers(size));
        }
        return shares ? size : 1;
    }

    /// Does some work for each of the first `count` copies. If one fails, the others are given no more morsels.
    void run(int count, IntConsumer work) {
        Parallel.run(
                count,
                work,
                () -> withBranches().forEach(team -> team.morsels.values().forEach(Morsels::abandon)));
    }

    private Stream<Team> withBranches() {
        return Stream.concat(Stream.of(this), branches.stream().flatMap(Team::withBranches));
    }
}
